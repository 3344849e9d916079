import fc from 'fast-check';
import { ORIENTATIONS } from './orientation.ts';
import { type Pattern, patternOf } from './pattern.ts';
import type { Rule } from './rule.ts';

/** Any filling of a square, about half of it live. */
export function anySoup(side: number): fc.Arbitrary<Pattern> {
  return fc
    .array(fc.boolean(), { minLength: side * side, maxLength: side * side })
    .map((bits) =>
      patternOf(bits.flatMap((isLive, i) => (isLive ? [[i % side, Math.floor(i / side)] as const] : []))),
    );
}

/** A few cells, at most `reach` from the origin. */
export function anyScatter(reach: number): fc.Arbitrary<Pattern> {
  const coordinate = fc.integer({ min: -reach, max: reach });
  return fc.array(fc.tuple(coordinate, coordinate), { minLength: 1, maxLength: 20 }).map(patternOf);
}

export const anyOrientation = fc.constantFrom(...ORIENTATIONS);

export const anyRule: fc.Arbitrary<Rule> = fc.record({
  neighbourhood: fc.constantFrom('knight', 'moore'),
  birth: fc.subarray([1, 2, 3, 4, 5, 6, 7, 8]),
  survival: fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]),
});

/** Runs a property the same way every time. */
export function checkProperty<Values>(numRuns: number, property: fc.IProperty<Values>): void {
  fc.assert(property, { seed: 5, numRuns });
}
