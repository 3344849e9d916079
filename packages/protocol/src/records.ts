import * as z from 'zod';
import { count, searchId } from './fields.ts';
import { STRIP_SYMMETRIES } from './front-spec.ts';
import { patternEntry } from './pattern.ts';

export const lifespanRecord = z.object({
  search: searchId,
  title: z.string(),
  lifespan: count,
  rle: z.string(),
  proved: z.boolean().describe('The search is done and has no holdouts, so none of its seeds lives longer'),
});
export type LifespanRecord = z.infer<typeof lifespanRecord>;

export const frontierRow = z.object({
  rule: z.string(),
  velocity: z.string(),
  symmetry: z.enum(STRIP_SYMMETRIES),
  parity: z.enum(['odd', 'even']).nullable().describe('Of the width; null for asymmetric'),
  widestNone: count.nullable(),
  narrowestFound: count.nullable(),
  undecided: z.array(count).describe('Widths between the two that were tried without a verdict'),
  smallest: patternEntry.nullable(),
});
export type FrontierRow = z.infer<typeof frontierRow>;
