import { type BoundingBox, boundingBox, type Pattern } from '../pattern.ts';

/** The most that a drawing may take of a terminal, in characters. */
export interface TextOptions {
  readonly columns?: number;
  readonly rows?: number;
  /** The part of the plane to draw. By default it is the pattern's bounding box. */
  readonly view?: BoundingBox;
}

/** By the two cells in one character: the upper adds 1, the lower 2. */
const HALF_BLOCKS = ' ▀▄█';

/** Whether each cell is live, row by row, in a window whose top left corner is (left, top). */
function windowOn(pattern: Pattern, left: number, top: number, width: number, height: number): number[][] {
  const rows = Array.from({ length: height }, () => Array.from({ length: width }, () => 0));
  for (const [x, y] of pattern) {
    if (y - top >= height) break;
    if (y >= top && x >= left && x - left < width) rows[y - top]![x - left] = 1;
  }
  return rows;
}

function inWideCells(rows: readonly number[][]): string[] {
  return rows.map((row) => row.map((live) => (live ? '██' : '· ')).join(''));
}

function inHalfBlocks(rows: readonly number[][]): string[] {
  return rows
    .filter((_, y) => y % 2 === 0)
    .map((upper, line) =>
      upper.map((live, x) => HALF_BLOCKS[live + 2 * (rows[2 * line + 1]?.[x] ?? 0)]).join(''),
    );
}

/**
 * The pattern for a terminal, with no final newline. A character is twice as tall as it is wide, so a square
 * cell is two characters where there is room, and half of one otherwise. What still does not fit is cropped.
 */
export function drawText(pattern: Pattern, { columns = 80, rows = 40, view }: TextOptions = {}): string {
  if (pattern.length === 0 && !view) return '(no live cells)';
  const box = view ?? boundingBox(pattern);
  const width = Math.min(box.width, columns);
  const height = Math.min(box.height, 2 * rows);
  // A cropped window keeps the first live cell in view, so that it is never blank.
  const left = view?.x ?? Math.max(box.x, pattern[0]![0] - width + 1);
  const cells = windowOn(pattern, left, box.y, width, height);
  const isRoomy = 2 * box.width <= columns && box.height <= rows;
  const drawing = (isRoomy ? inWideCells(cells) : inHalfBlocks(cells))
    .map((line) => line.trimEnd())
    .join('\n');
  if (width === box.width && height === box.height) return drawing;
  return `${drawing.trimEnd()}\n(cropped to ${width}x${height} of ${box.width}x${box.height})`;
}
