import { type Cell, type Pattern, patternOf } from './pattern.ts';

/** A rotation or reflection about the origin. */
export type Orientation = (cell: Cell) => Cell;

/** The identity comes first. `0 - n` rather than `-n`, so that no coordinate is ever negative zero. */
export const ORIENTATIONS: readonly Orientation[] = [
  (cell) => [cell[0], cell[1]],
  (cell) => [0 - cell[1], cell[0]],
  (cell) => [0 - cell[0], 0 - cell[1]],
  (cell) => [cell[1], 0 - cell[0]],
  (cell) => [0 - cell[0], cell[1]],
  (cell) => [cell[0], 0 - cell[1]],
  (cell) => [cell[1], cell[0]],
  (cell) => [0 - cell[1], 0 - cell[0]],
];

export function orient(pattern: Pattern, orientation: Orientation): Pattern {
  return patternOf(pattern.map(orientation));
}
