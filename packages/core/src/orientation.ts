import { type Cell, type Pattern, patternOf } from './pattern.ts';

/** A rotation or reflection about the origin. */
export type Orientation = (cell: Cell) => Cell;

/** The identity comes first. `0 - x` rather than `-x`, so that no coordinate is ever negative zero. */
export const ORIENTATIONS: readonly Orientation[] = [
  ([x, y]) => [x, y],
  ([x, y]) => [0 - y, x],
  ([x, y]) => [0 - x, 0 - y],
  ([x, y]) => [y, 0 - x],
  ([x, y]) => [0 - x, y],
  ([x, y]) => [x, 0 - y],
  ([x, y]) => [y, x],
  ([x, y]) => [0 - y, 0 - x],
];

export function orient(pattern: Pattern, orientation: Orientation): Pattern {
  return patternOf(pattern.map(orientation));
}
