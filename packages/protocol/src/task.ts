import * as z from 'zod';
import { frontSpec } from './front-spec.ts';
import { type FrontResult, frontUnit } from './front-unit.ts';
import { seedSpec } from './seed-spec.ts';
import { seedResult, seedUnit } from './seed-unit.ts';

const seedWork = z.object({ spec: seedSpec, unit: seedUnit });
export type SeedWork = z.infer<typeof seedWork>;

/** A unit with its spec: all that `runUnit` needs. */
export const work = z.union([seedWork, z.object({ spec: frontSpec, unit: frontUnit })]);
export type Work = z.infer<typeof work>;

export type Unit = Work['unit'];
export type UnitResult = z.infer<typeof seedResult> | FrontResult;

const square = z.tuple([z.int().min(0).max(7), z.int().min(0).max(7)]).readonly();
const squares = z.array(square).max(64).readonly();

export const admissionTest = z.object({
  type: z.literal('admission'),
  bishops: z.array(z.object({ from: square, to: square })).max(100),
  queens: z.array(z.object({ queens: squares, king: square })).max(100),
  life: seedWork.optional(),
});
export type AdmissionTest = z.infer<typeof admissionTest>;

export const admissionAnswers = z.object({
  bishops: z.array(squares.nullable()).max(100),
  queens: z.array(squares).max(100),
  life: seedResult.optional(),
});
export type AdmissionAnswers = z.infer<typeof admissionAnswers>;

/** What a pool thread runs. With `spotCheck`, a number that picks the sample, seeds also run on the reference. */
export const task = z.discriminatedUnion('type', [
  z.object({ type: z.literal('unit'), work, spotCheck: z.int().nonnegative().optional() }),
  admissionTest,
]);
export type Task = z.infer<typeof task>;

/** `output` is JSON text: it passes from thread to coordinator without being parsed on the way. */
export const taskOutput = z.object({ output: z.string(), milliseconds: z.number().nonnegative() });
export type TaskOutput = z.infer<typeof taskOutput>;
