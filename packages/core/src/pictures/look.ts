// The look that still and moving pictures share: gold cells on a dark, faint chessboard.
import { InputError } from '../input-error.ts';

export const COLOURS = {
  darkSquare: 0x121826,
  lightSquare: 0x1b2436,
  live: 0xf7b339,
  newborn: 0xffe9b0,
  justDied: 0x313b58,
} as const;

/** A live cell is a rounded square. Both measures, and the margin round a pattern, are in cells. */
export const CELL_INSET = 0.07;
export const CELL_RADIUS = 0.22;
export const MARGIN = 2;

const LARGEST_CELL = 64;
const LARGEST_DEFAULT_CELL = 28;
const DEFAULT_SIDE = 720;

export interface PictureOptions {
  /** In pixels, from 1 to 64; less if a GIF would pass its limits. By default it makes about 720 pixels a side. */
  readonly cellSize?: number;
}

/** The pixels to a cell in a picture whose longer side is `cells` long. */
export function cellSizeFor(cells: number, { cellSize }: PictureOptions): number {
  if (cellSize === undefined)
    return Math.max(1, Math.min(LARGEST_DEFAULT_CELL, Math.floor(DEFAULT_SIDE / cells)));
  if (Number.isInteger(cellSize) && cellSize >= 1 && cellSize <= LARGEST_CELL) return cellSize;
  throw new InputError(`the cell size must be a whole number of pixels from 1 to ${LARGEST_CELL}`);
}
