import { apgcode, count, rleText } from '@knightlife/protocol';
import * as z from 'zod';
import { FRONT_LIMITS, MOST_FRONTS_IN_A_UNIT } from './limits.ts';

/** Rows in base 36, with commas between. After semicolons come the live and possible cells of the next layers. */
export const frontRows = z
  .string()
  .max(1_000_000)
  .regex(/^[0-9a-z,;]*$/);

export const MOST_SCOUTED = 11;

/** Asks for every pattern of at most `length` rows that is at most `slack` rows longer than the shortest. */
export const listing = z.object({
  length: z.int().min(1).max(FRONT_LIMITS.maxLength),
  slack: count,
  /** How many layers ahead of the others generation 0 is decided. It changes the cost, and not the patterns. */
  scouted: count.max(MOST_SCOUTED),
});
export type Listing = z.infer<typeof listing>;

export const frontUnit = z.object({
  fronts: z.array(frontRows).min(1).max(MOST_FRONTS_IN_A_UNIT),
  budget: z.int().min(1).describe('Nodes'),
  /** Null in the survey, which asks only whether there is a pattern of any length. */
  listing: listing.nullable(),
  /** The unit empties its memory and goes on, after this many nodes or when that is full. If absent, it ends then. */
  passNodes: z.int().min(1).optional(),
});
export type FrontUnit = z.infer<typeof frontUnit>;

export const openFront = z.object({
  rows: frontRows,
  depth: count.describe('Whole layers'),
  /** Fronts with the same state have the same continuations. Null for a front that ends within a layer. */
  state: z.string().max(2000).nullable(),
});
export type OpenFront = z.infer<typeof openFront>;

export const foundObject = z.object({ code: apgcode, length: z.int().min(1), population: z.int().min(1) });
export type FoundObject = z.infer<typeof foundObject>;

export const partialResult = z.object({
  depth: count.describe('Rows'),
  rle: rleText.describe('Generation 0'),
});
export type PartialResult = z.infer<typeof partialResult>;

export const frontResult = z.object({
  nodes: count,
  /** About how many of the nodes lay more than `DEEP_LAYERS` deep. */
  deepNodes: count,
  /** How many of the unit's fronts it began, from the first on. It gives this same result without the others. */
  taken: z.int().min(1).max(MOST_FRONTS_IN_A_UNIT),
  /** All that is left of the fronts it began. */
  open: z.array(openFront).max(50_000),
  /** The survey dropped a front for being longer than the search allows. */
  cut: z.boolean(),
  /** The least length of a pattern that as a whole has the period asked for, even if none of its objects has. */
  shortest: z.int().min(1).nullable(),
  /** Objects of the period asked for, in the order of `compareFound`. */
  found: z.array(foundObject).max(FRONT_LIMITS.limit),
  /** A few objects of shorter periods that were met on the way. */
  others: z.array(apgcode).max(100),
  /** Generation 0 of the longest front. */
  partial: partialResult.nullable(),
  /** The same of a few more that begin otherwise. Versions before 3 gave none. */
  partials: z.array(partialResult).max(100).optional(),
  /** The engine version that gave this result. Version 1 did not say. */
  engine: z.int().optional(),
});
export type FrontResult = z.infer<typeof frontResult>;
