import { DEFAULT_LIMITS, HIGHEST_LIMITS, SYMMETRIES } from '@knightlife/core';
import * as z from 'zod';
import { apgcode, ruleText } from './fields.ts';

const limit = (name: keyof typeof DEFAULT_LIMITS) =>
  z.int().min(1).max(HIGHEST_LIMITS[name]).default(DEFAULT_LIMITS[name]);

const shared = {
  rule: ruleText.prefault('knight'),
  maxGenerations: limit('maxGenerations'),
  maxPopulation: limit('maxPopulation'),
};
const side = z.int().min(1).max(1024);
const box = { width: side, height: side, symmetry: z.enum(SYMMETRIES).default('C1') };

export const boxSpec = z.strictObject({ kind: z.literal('box'), ...box, ...shared });

export const soupSpec = z.strictObject({
  kind: z.literal('soup'),
  ...box,
  count: z.int().min(1),
  seed: z.string().max(200).default('knightlife'),
  density: z.number().gt(0).lt(1).default(0.5),
  ...shared,
});

export const cellsSpec = z.strictObject({ kind: z.literal('cells'), cells: z.int().min(1), ...shared });

export const collideSpec = z.strictObject({ kind: z.literal('collide'), a: apgcode, b: apgcode, ...shared });

export const pairSpec = collideSpec.extend({ kind: z.literal('pair') });

/** The user's own list. The seeds themselves are in the ledger, and each unit carries its share of them. */
export const fileSpec = z.strictObject({
  kind: z.literal('file'),
  count: z.int().min(1),
  digest: z.string().regex(/^[0-9a-f]{64}$/),
  ...shared,
});

export const seedSpec = z.discriminatedUnion('kind', [
  boxSpec,
  soupSpec,
  cellsSpec,
  collideSpec,
  pairSpec,
  fileSpec,
]);
export type SeedSpec = z.infer<typeof seedSpec>;
