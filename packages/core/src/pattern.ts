/** A live cell: x runs right, y runs down. */
export type Cell = readonly [x: number, y: number];

/** The live cells on an unbounded plane: each once, in reading order. `patternOf` makes one from any cells. */
export type Pattern = readonly Cell[];

export interface BoundingBox {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function compareCells(a: Cell, b: Cell): number {
  return a[1] - b[1] || a[0] - b[0];
}

export function patternOf(cells: Iterable<Cell>): Pattern {
  const sorted = [...cells].sort(compareCells);
  return sorted.filter((cell, index) => index === 0 || compareCells(cell, sorted[index - 1]!) !== 0);
}

/** The empty pattern has an empty box at the origin. */
export function boundingBox(pattern: Pattern): BoundingBox {
  if (pattern.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let left = pattern[0]![0];
  let right = left;
  for (const cell of pattern) {
    left = Math.min(left, cell[0]);
    right = Math.max(right, cell[0]);
  }
  const top = pattern[0]![1];
  return { x: left, y: top, width: right - left + 1, height: pattern.at(-1)![1] - top + 1 };
}

export function translate(pattern: Pattern, dx: number, dy: number): Pattern {
  return pattern.map((cell) => [cell[0] + dx, cell[1] + dy]);
}

/** The pattern moved so that its bounding box starts at (0, 0). */
export function atOrigin(pattern: Pattern): Pattern {
  const { x, y } = boundingBox(pattern);
  // Subtracted from 0, since a negative zero would turn every cell's numbers into floats.
  return x === 0 && y === 0 ? pattern : translate(pattern, 0 - x, 0 - y);
}

/** How far `from` must move to become `to`, or null if their shapes differ. */
export function displacement(from: Pattern, to: Pattern): { dx: number; dy: number } | null {
  if (from.length !== to.length) return null;
  if (from.length === 0) return { dx: 0, dy: 0 };
  const dx = to[0]![0] - from[0]![0];
  const dy = to[0]![1] - from[0]![1];
  return from.every((cell, i) => to[i]![0] === cell[0] + dx && to[i]![1] === cell[1] + dy)
    ? { dx, dy }
    : null;
}

export function samePattern(a: Pattern, b: Pattern): boolean {
  return a.length === b.length && a.every((cell, index) => compareCells(cell, b[index]!) === 0);
}
