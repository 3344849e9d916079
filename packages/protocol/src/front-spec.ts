import { z } from 'zod';
import { ruleText } from './fields.ts';

export const STRIP_SYMMETRIES = ['asymmetric', 'mirror', 'glide'] as const;

const strip = {
  period: z.int().min(1),
  width: z.int().min(1),
  symmetry: z.enum(STRIP_SYMMETRIES).default('asymmetric'),
  rule: ruleText.prefault('knight'),
  maxLength: z.int().min(1).optional(),
  limit: z.int().min(1).optional(),
};

export const gliderSpec = z.strictObject({
  kind: z.literal('glider'),
  forward: z.int().min(1),
  sideways: z.int().min(0).default(0),
  ...strip,
});

export const oscillatorSpec = z.strictObject({ kind: z.literal('oscillator'), ...strip });

/** A search that grows fronts row by row. */
export const frontSpec = z.discriminatedUnion('kind', [gliderSpec, oscillatorSpec]);
export type FrontSpec = z.infer<typeof frontSpec>;
