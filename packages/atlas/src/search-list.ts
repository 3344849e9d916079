import { InputError } from '@knightlife/core';
import {
  assurance,
  count,
  messageOf,
  residue,
  searchId,
  searchState,
  validate,
  verdict,
} from '@knightlife/protocol';
import { titleOf } from '@knightlife/searches/describe';
import { huntSpec } from '@knightlife/searches/hunt/spec.ts';
import { catalystsSpec } from '@knightlife/searches/reactions/catalysts/spec.ts';
import { classCounts } from '@knightlife/searches/reactions/schema.ts';
import { frontSpec } from '@knightlife/searches/rows/spec.ts';
import { seedSpec } from '@knightlife/searches/seeds/spec.ts';
import { tailsSpec } from '@knightlife/searches/tails/spec.ts';
import * as z from 'zod';
import type { AtlasFolder } from './folder.ts';

const PATH = 'searches.json';
const FORMAT = 1;

const head = { id: searchId, state: searchState };

/** Of the last export, so that a manifest which is too large is tried again only from a run in fewer units. */
const manifestSize = {
  manifestBytes: count.optional(),
  manifestUnits: count.optional(),
  manifestGzipped: z.literal(true).optional(),
};

const seedRecord = z.object({
  ...head,
  spec: seedSpec,
  seeds: count,
  died: count,
  moving: count,
  holdouts: count,
  guns: count,
  puffers: count,
  /** The other holdouts that passed the population limit. A list that 0.3.0 wrote does not say. */
  growing: count.optional(),
  /** The search whose holdouts this one ran on. */
  retryOf: searchId.optional(),
  /** Of the gliders that the seeds end with. */
  velocities: z.array(z.string()),
  lifespan: count.nullable(),
  residue,
  /** Of collisions that were classed. */
  reactions: classCounts.optional(),
  ...manifestSize,
});
export type SeedRecord = z.infer<typeof seedRecord>;

const frontRecord = z.object({
  ...head,
  spec: frontSpec,
  verdict,
  /** A list that 0.3.0 wrote does not say. */
  assurance: assurance.optional(),
  /** The share of its manifest that the independent checker has passed. */
  independentPercent: z.number().positive().max(100).optional(),
  noneUpToLength: count.optional(),
  /** Of the smallest pattern found. */
  population: count.optional(),
  nodes: count,
  /** Rows of the longest partial result. */
  depth: count,
  ...manifestSize,
});
export type FrontRecord = z.infer<typeof frontRecord>;

const rangeRecord = z.object({
  ...head,
  spec: z.union([tailsSpec, catalystsSpec]),
  /** Tails, or sets of catalysts. */
  tried: count,
  /** Distinct ones. */
  gliders: count,
  reactions: classCounts,
  ...manifestSize,
});
export type RangeRecord = z.infer<typeof rangeRecord>;

const huntRecord = z.object({
  ...head,
  spec: huntSpec,
  nodes: count,
  /** Of the velocity asked for. */
  gliders: count,
  /** Rows of the longest partial result, and its RLE if no glider was found. */
  depth: count,
  partial: z.string().optional(),
  ...manifestSize,
});
export type HuntRecord = z.infer<typeof huntRecord>;

const searchRecord = z.union([seedRecord, frontRecord, rangeRecord, huntRecord]);
export type SearchRecord = z.infer<typeof searchRecord>;

export function isHunt(record: SearchRecord): record is HuntRecord {
  return record.spec.kind === 'hunt';
}

const searchList = z.object({
  format: z.literal(FORMAT, 'this list is from a newer knightlife; upgrade to add to it'),
  searches: z.array(searchRecord),
});

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON (${messageOf(error)}); restore the file`);
  }
}

export function readSearches(folder: AtlasFolder): SearchRecord[] {
  return folder.has(PATH) ? folder.read(PATH, (text) => validate(searchList, parseJson(text)).searches) : [];
}

/** One search a line, in a fixed order, so that a change shows as a short diff. */
export function writeSearches(folder: AtlasFolder, records: readonly SearchRecord[]): void {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const lines = records
    .map((record) => ({ key: `${titleOf(record.spec)} ${record.id}`, record }))
    .sort((a, b) => compare(a.key, b.key))
    .map(({ record }) => JSON.stringify(searchRecord.parse(record)));
  folder.write(PATH, `{"format":${FORMAT},"searches":[\n${lines.join(',\n')}\n]}\n`);
}

function resultOf(record: SearchRecord): string {
  // Two hunts need not find the same gliders.
  if (isHunt(record)) return 'a find';
  if ('tried' in record) return `${record.tried} tried`;
  return 'verdict' in record ? `verdict ${record.verdict}` : `residue ${record.residue}`;
}

function workIn(record: SearchRecord): number {
  if ('tried' in record) return record.tried;
  return 'nodes' in record ? record.nodes : record.seeds;
}

/** Of two runs with one result: a later engine may class or recognise more, and a proof may be better checked. */
function meritOf(record: SearchRecord): number {
  if ('verdict' in record) return assurance.options.indexOf(record.assurance!);
  if (!('guns' in record)) return 0;
  return record.guns + record.puffers + Number('reactions' in record) + Number('growing' in record);
}

function moreComplete(kept: SearchRecord, offered: SearchRecord): SearchRecord {
  if (kept.state !== 'done') {
    if (offered.state === 'done') return offered;
    const lead = Number('population' in offered) - Number('population' in kept);
    return (lead || workIn(offered) - workIn(kept)) > 0 ? offered : kept;
  }
  if (offered.state !== 'done') return kept;
  if (resultOf(kept) === resultOf(offered))
    return meritOf(offered) > meritOf(kept) ? { ...kept, ...offered } : kept;
  throw new Error(
    `search ${kept.id} has ${resultOf(kept)} in the atlas but ${resultOf(offered)} in the ledger; "knightlife verify ${kept.id} --rerun 100" tells whether the ledger is right`,
  );
}

export function mergeSearches(
  kept: readonly SearchRecord[],
  offered: readonly SearchRecord[],
): SearchRecord[] {
  const merged = new Map<string, SearchRecord>();
  for (const record of [...kept, ...offered]) {
    const earlier = merged.get(record.id);
    merged.set(record.id, earlier ? moreComplete(earlier, record) : record);
  }
  return [...merged.values()];
}
