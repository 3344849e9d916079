import { apgcode, count } from '@knightlife/protocol';
import * as z from 'zod';
import { FRONT_LIMITS, MOST_FRONTS_IN_A_UNIT } from '../rows/limits.ts';
import { partialResult } from '../rows/unit.ts';
import { HUNT_SYMMETRIES } from './spec.ts';

const width = z.int().min(1).max(FRONT_LIMITS.width);

/** See floating-front.ts. */
const rows = z
  .string()
  .max(1_000_000)
  .regex(/^[0-9a-z,;:/-]*$/);

/** The strip of a unit. A survey begins new fronts in it; other units extend fronts that began elsewhere. */
export const huntStrip = z.object({ symmetry: z.enum(HUNT_SYMMETRIES), width, isSurvey: z.boolean() });
export type HuntStrip = z.infer<typeof huntStrip>;

export const huntUnit = huntStrip.extend({
  /** The most promising first. */
  fronts: z.array(rows).min(1).max(MOST_FRONTS_IN_A_UNIT),
  budget: z.int().min(1).describe('Nodes'),
});
export type HuntUnit = z.infer<typeof huntUnit>;

export const huntResult = z.object({
  nodes: count,
  /** How many of the unit's fronts it began, from the first on. */
  taken: z.int().min(1).max(MOST_FRONTS_IN_A_UNIT),
  /** The fronts worth another unit, each with its strip. The lower its cost, the sooner it is taken. */
  open: z
    .array(
      z.object({ width, isSurvey: z.boolean(), cost: count, state: z.string().max(2000).nullable(), rows }),
    )
    .max(100_000),
  /** Gliders of the velocity asked for. */
  found: z.array(apgcode).max(100),
  /** Gliders of other velocities. */
  others: z.array(apgcode).max(100),
  partials: z.array(partialResult).max(100),
  engine: z.int(),
});
export type HuntResult = z.infer<typeof huntResult>;
