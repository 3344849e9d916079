import * as z from 'zod';
import { frontRows } from './unit.ts';

const amount = z.number().nonnegative();

export const treeRequest = z.object({
  fronts: z.array(z.object({ rows: frontRows, weight: amount })),
  milliseconds: amount,
  /** The fronts are a search's first, and nothing is known of its pace. */
  isNew: z.boolean().optional(),
});
export type TreeRequest = z.infer<typeof treeRequest>;

export const treeSample = z.object({
  /** Of the survey of those fronts. Null if it met a pattern, or fronts that go on and on. */
  nodes: z.object({ likely: amount, low: amount, high: amount }).nullable(),
  /** How many different ones were run, which is a lower bound unless a pattern was met. */
  nodesRun: amount,
  /** If the request `isNew`. */
  nodesPerMs: amount.optional(),
  hasPattern: z.boolean(),
});
export type TreeSample = z.infer<typeof treeSample>;
