import {
  DEFAULT_LIMITS,
  DEFAULT_WINDOW,
  HIGHEST_LIMITS,
  type Limits,
  SYMMETRIES,
  type Symmetry,
} from '@knightlife/core';
import { apgcode, apgcodeList, LONGEST_RLE, longList, plainIssue, rleText } from '@knightlife/protocol';
import * as z from 'zod';
import { asked, ruleField } from '../question.ts';

export const MOST_LISTED_SEEDS = 1_000_000;

const DENSITIES = 'must be between 0 and 1; for 50%, write 0.5';

function limit(name: keyof Limits, label: string, unit: string): z.ZodDefault<z.ZodInt> {
  return asked(z.int().min(1).max(HIGHEST_LIMITS[name]).default(DEFAULT_LIMITS[name]), {
    label,
    help: `give up on a seed past this many ${unit}`,
    isSeldomChanged: true,
  });
}

export const seedRun = {
  rule: ruleField,
  maxGenerations: limit('maxGenerations', 'Generation limit', 'generations'),
  maxPopulation: limit('maxPopulation', 'Population limit', 'cells'),
  census: asked(z.enum(['full', 'brief']).optional(), {
    label: 'Census',
    help: 'keep every object, or only gliders and the smallest of each period',
    value: 'C',
    initial: 'full',
    otherwise: 'full',
    isSeldomChanged: true,
  }),
};

function symmetryField(initial: Symmetry): z.ZodDefault<z.ZodEnum<{ [S in Symmetry]: S }>> {
  return asked(z.enum(SYMMETRIES).default('C1'), {
    label: 'Symmetry',
    help: 'of every seed',
    value: 'S',
    initial,
  });
}

function randomSeed(seeds: string): z.ZodDefault<z.ZodString> {
  return asked(z.string().max(200).default('knightlife'), {
    label: 'Random seed',
    help: `the same text gives the same ${seeds}`,
  });
}

function box(initial: number, symmetry: Symmetry) {
  const side = z.int().min(1).max(1024);
  return {
    width: asked(side, { label: 'Width', help: 'in cells', initial }),
    height: asked(side, { label: 'Height', help: 'in cells', initial }),
    symmetry: symmetryField(symmetry),
  };
}

export const boxSpec = z.strictObject({ kind: z.literal('box'), ...box(5, 'C1'), ...seedRun });

export const soupSpec = z.strictObject({
  kind: z.literal('soup'),
  ...box(16, 'C4_4'),
  count: asked(z.int().min(1).optional(), {
    label: 'Soups',
    help: 'how many soups',
    initial: 100_000,
    otherwise: 'no end',
    isInTitle: true,
  }),
  seed: randomSeed('soups'),
  density: asked(z.number().gt(0, DENSITIES).lt(1, DENSITIES).default(0.5), {
    label: 'Density',
    help: 'the chance that a cell is live',
    value: 'D',
  }),
  ...seedRun,
});

export const cellsSpec = z.strictObject({
  kind: z.literal('cells'),
  cells: asked(z.int().min(1), { label: 'Cells', help: 'in each set', initial: 7 }),
  ...seedRun,
});

const twoObjects = {
  a: asked(apgcode, { type: 'object', label: 'First object', help: 'an apgcode' }),
  b: asked(apgcodeList, {
    type: 'objects',
    label: 'Second object',
    help: 'an apgcode, or several with commas between them',
  }),
};

export const collideSpec = z.strictObject({
  kind: z.literal('collide'),
  ...twoObjects,
  third: asked(apgcode.optional(), {
    type: 'object',
    label: 'Third object',
    help: 'an object that joins each collision',
  }),
  window: asked(z.int().min(1).max(256).optional(), {
    label: 'Window',
    help: 'the last generation in which the third object may first touch the others',
    otherwise: `${DEFAULT_WINDOW}`,
    isSeldomChanged: true,
  }),
  ...seedRun,
});

export const pairSpec = z.strictObject({ kind: z.literal('pair'), ...twoObjects, ...seedRun });

export const mutateSpec = z.strictObject({
  kind: z.literal('mutate'),
  objects: asked(apgcodeList, {
    type: 'objects',
    label: 'Objects',
    help: 'an apgcode, or several with commas between them',
  }),
  count: asked(z.int().min(1), { label: 'Mutants', help: 'how many mutants', initial: 100_000 }),
  symmetry: symmetryField('C2_2'),
  seed: randomSeed('mutants'),
  ...seedRun,
});

const isText = (value: unknown): boolean => typeof value === 'string' && value.length <= LONGEST_RLE;
const seedTexts = longList(rleText, 1, MOST_LISTED_SEEDS, isText);

function areSeedTexts(list: unknown): boolean {
  return Array.isArray(list) && list.length >= 1 && list.length <= MOST_LISTED_SEEDS && list.every(isText);
}

/** `seedTexts` would hold up the API for a third of a second with a million, so it only names the fault in a bad list. */
const manySeedTexts = z
  .custom<string[]>()
  .superRefine((list, context) => {
    const issues = areSeedTexts(list) ? [] : seedTexts.safeParse(list, { error: plainIssue }).error!.issues;
    for (const { message, path } of issues) context.addIssue({ code: 'custom', message, path });
  })
  .meta({
    type: 'array',
    minItems: 1,
    maxItems: MOST_LISTED_SEEDS,
    items: { type: 'string', maxLength: LONGEST_RLE },
  });

/** The user's own list, as it is given. */
export const listedSeeds = z.strictObject({
  kind: z.literal('file'),
  seeds: asked(manySeedTexts, {
    type: 'patterns',
    label: 'Seeds',
    help: 'one RLE text for each seed',
  }),
  ...seedRun,
});

/** The same, as it is kept. The seeds themselves are in the ledger, and each unit carries its share of them. */
export const fileSpec = z.strictObject({
  kind: z.literal('file'),
  count: z.int().min(1),
  digest: z.string().regex(/^[0-9a-f]{64}$/),
  ...seedRun,
});

export const seedSpec = z.discriminatedUnion('kind', [
  boxSpec,
  soupSpec,
  cellsSpec,
  collideSpec,
  pairSpec,
  mutateSpec,
  fileSpec,
]);
export type SeedSpec = z.infer<typeof seedSpec>;
export type RequestedSeeds = Exclude<SeedSpec, { kind: 'file' }> | z.infer<typeof listedSeeds>;
