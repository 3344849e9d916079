import * as z from 'zod';
import { seedUnit } from './unit.ts';

const amount = z.number().nonnegative();

/** In a file search, `seeds` has those of the ranks from `start` on. */
export const rangeRequest = seedUnit.omit({ json: true }).extend({ milliseconds: amount });
export type RangeRequest = z.infer<typeof rangeRequest>;

const piece = z.object({ ranks: z.int().min(1), seeds: amount, milliseconds: amount });
export type Piece = z.infer<typeof piece>;

export const rangeSample = z.object({
  pieces: z.array(piece).min(1),
  /** What a thread pays once. */
  startMs: amount,
});
export type RangeSample = z.infer<typeof rangeSample>;
