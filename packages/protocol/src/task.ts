import * as z from 'zod';

/** What every spec has. The rest is its family's to check. */
export const anySpec = z.looseObject({ kind: z.string(), rule: z.string() });
export interface AnySpec {
  kind: string;
  rule: string;
}

/** A unit with its spec: all that `runUnit` needs. */
export interface Work<Spec extends AnySpec = AnySpec, Unit extends object = object> {
  spec: Spec;
  unit: Unit;
}
const work: z.ZodType<Work> = z.object({ spec: anySpec, unit: z.looseObject({}) });

const square = z.tuple([z.int().min(0).max(7), z.int().min(0).max(7)]).readonly();
const squares = z.array(square).max(64).readonly();

const admissionTest = z.object({
  type: z.literal('admission'),
  bishops: z.array(z.object({ from: square, to: square })).max(100),
  queens: z.array(z.object({ queens: squares, king: square })).max(100),
  /** By the name of the check, under which the answers give its result. */
  units: z.record(z.string(), work),
});
export type AdmissionTest = z.infer<typeof admissionTest>;

export const admissionAnswers = z.looseObject({
  bishops: z.array(squares.nullable()).max(100),
  queens: z.array(squares).max(100),
});
export type AdmissionAnswers = z.infer<typeof admissionAnswers>;

/** What a pool thread runs. With `spotCheck`, a number that picks the sample, part of the unit also runs on the reference. */
export const task = z.discriminatedUnion('type', [
  z.object({ type: z.literal('unit'), work, spotCheck: z.int().nonnegative().optional() }),
  // `work.unit` is part of what a unit claims, for the independent checker.
  z.object({ type: z.literal('check'), work }),
  admissionTest,
  // For an estimate. Its `unit` is what the family's `sample` takes.
  z.object({ type: z.literal('sample'), work }),
]);
export type Task = z.infer<typeof task>;

/** `output` is JSON text: it passes from thread to coordinator without being parsed on the way. */
export const taskOutput = z.object({ output: z.string(), milliseconds: z.number().nonnegative() });
export type TaskOutput = z.infer<typeof taskOutput>;
