import * as z from 'zod';
import { count, rleText, searchId } from './fields.ts';
import { frontSpec } from './front-spec.ts';
import { boxSpec, cellsSpec, collideSpec, fileSpec, pairSpec, soupSpec } from './seed-spec.ts';

export const DEFAULT_AUDIT_PERCENT = 2;
export const MOST_LISTED_SEEDS = 1_000_000;

const listedSeeds = fileSpec
  .omit({ count: true, digest: true })
  .extend({ seeds: z.array(rleText).min(1).max(MOST_LISTED_SEEDS).describe('One RLE text for each seed') });

/** A spec as a user gives it: a file search brings its seeds. */
export const requestedSpec = z.discriminatedUnion('kind', [
  boxSpec,
  soupSpec,
  cellsSpec,
  collideSpec,
  pairSpec,
  listedSeeds,
  ...frontSpec.options,
]);
export type RequestedSpec = z.output<typeof requestedSpec>;

export const maxSeconds = z.number().positive().max(1e9).describe('Pause the search after this long');

export const launchRequest = z.strictObject({
  spec: requestedSpec,
  name: z.string().max(200).optional(),
  audit: z.number().min(0).max(100).optional().describe('Percent of the units to run twice'),
  unitSize: z.int().min(1).optional().describe('Ranks in a seed unit, or nodes in a glider unit'),
  maxSeconds: maxSeconds.optional(),
  fresh: z.boolean().default(false).describe('Discard what this search has, and compute it again'),
});
export type LaunchRequest = z.output<typeof launchRequest>;

export const estimate = z.object({
  id: searchId,
  title: z.string(),
  seeds: count.nullable().describe('Null for a glider search, whose size is unknown until it ends'),
  exact: z.boolean().describe('False if `seeds` is scaled up from a sample'),
  seconds: z.number().nullable().describe('From a timed sample, on the threads now connected'),
});
export type Estimate = z.infer<typeof estimate>;
