import fc from 'fast-check';
import { InputError } from '../input-error.ts';
import { atOrigin, boundingBox, type Pattern, patternOf } from '../pattern.ts';

export const SEEDED = { seed: 2015, numRuns: 200 };

// biome-ignore format: one pattern a line
export const GLIDER = patternOf([[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]);
// biome-ignore format: one pattern a line
export const BLOCK = patternOf([[0, 0], [1, 0], [0, 1], [1, 1]]);

const counts = [0, 1, 2, 3, 4, 5, 6, 7, 8];
export const anyRule = fc.record(
  {
    neighbourhood: fc.constantFrom('knight', 'moore'),
    birth: fc.subarray(counts.slice(1)),
    survival: fc.subarray(counts),
  },
  { noNullPrototype: true },
);

/** Not empty, at the origin; dense ones and sparse ones. */
export const anyPattern = fc
  .constantFrom(2, 8, 40)
  .chain((side) =>
    fc.array(fc.tuple(fc.nat(side), fc.nat(side)), { minLength: 1, maxLength: 80, size: 'max' }),
  )
  .map((cells) => atOrigin(patternOf(cells)));

export function rowsOf(pattern: Pattern, live: string, dead: string): string[] {
  const { width, height } = boundingBox(pattern);
  const rows = Array.from({ length: height }, () => Array.from({ length: width }, () => dead));
  for (const [x, y] of pattern) rows[y][x] = live;
  return rows.map((row) => row.join(''));
}

/** The message of the InputError that `action` throws, or null if it throws nothing. */
export function refusalOf(action: () => unknown): string | null {
  try {
    action();
    return null;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
