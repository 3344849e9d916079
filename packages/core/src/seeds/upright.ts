import { ORIENTATIONS, orient } from '../orientation.ts';
import { atOrigin, type Cell, compareCells, type Pattern } from '../pattern.ts';

/** The third moment about the mean, scaled to a whole number. A reflection changes only its sign. */
function skew(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i]!;
  let moment = 0;
  for (let i = 0; i < values.length; i++) {
    const offset = values.length * values[i]! - sum;
    moment += offset * offset * offset;
  }
  return moment;
}

/**
 * A quick way to choose one of a pattern's 8 orientations: the one with 0 <= skew of y <= skew of x.
 * Only a 'tie' leaves more than one.
 */
export function leansUpright(xs: ArrayLike<number>, ys: ArrayLike<number>): 'yes' | 'no' | 'tie' {
  const down = skew(ys);
  if (down < 0) return 'no';
  const across = skew(xs);
  if (across < down) return 'no';
  return down === 0 || across === down ? 'tie' : 'yes';
}

function comesBefore(a: Pattern, b: Pattern): boolean {
  const index = a.findIndex((cell, i) => compareCells(cell, b[i]!) !== 0);
  return index >= 0 && compareCells(a[index]!, b[index]!) < 0;
}

/** Breaks a tie, for a pattern at the origin: the first in reading order of the orientations that tie. */
export function winsTie(pattern: Pattern): boolean {
  const skews: Cell = [skew(pattern.map((cell) => cell[0])), skew(pattern.map((cell) => cell[1]))];
  return ORIENTATIONS.slice(1)
    .filter((orientation) => compareCells(orientation(skews), skews) === 0)
    .every((orientation) => !comesBefore(atOrigin(orient(pattern, orientation)), pattern));
}
