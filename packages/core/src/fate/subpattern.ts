import { type Cell, compareCells, type Pattern } from '../pattern.ts';

export function hasCell(pattern: Pattern, cell: Cell): boolean {
  let [low, high] = [0, pattern.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const order = compareCells(pattern[middle]!, cell);
    if (order === 0) return true;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** Whether every cell of `part`, moved, is live in `whole`. */
export function contains(whole: Pattern, part: Pattern, dx = 0, dy = 0): boolean {
  return part.every(([x, y]) => hasCell(whole, [x + dx, y + dy]));
}

export function without(whole: Pattern, part: Pattern): Pattern {
  return whole.filter((cell) => !hasCell(part, cell));
}
