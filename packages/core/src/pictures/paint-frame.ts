import type { Pattern } from '../pattern.ts';
import { CELL_INSET, CELL_RADIUS, COLOURS } from './look.ts';

/** A window on the plane, in pixels, with the corner of cell (0, 0) at zero. */
export interface View {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly cellSize: number;
}

/** In painting order: a later ink replaces an earlier one on the same cell. */
const INKS = ['justDied', 'newborn', 'live'] as const;
export type Layers = Readonly<Record<(typeof INKS)[number], Pattern>>;

/** How many steps of coverage smooth the edge of a cell. */
const LEVELS = 8;
const SQUARES = [COLOURS.lightSquare, COLOURS.darkSquare];
const PALETTE_SIZE = 64;
const SMALLEST_ROUNDED_CELL = 5;

function blend(under: number, over: number, share: number): number {
  const channel = (shift: number): number =>
    Math.round(((under >> shift) & 0xff) * (1 - share) + ((over >> shift) & 0xff) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** Entry (ink * LEVELS + coverage) * 2 + square, so entries 0 and 1 are the bare board. */
export const PALETTE: readonly number[] = Array.from({ length: PALETTE_SIZE }, (_, entry) => {
  const ink = INKS[Math.floor(entry / (2 * LEVELS))] ?? 'darkSquare';
  return blend(SQUARES[entry & 1]!, COLOURS[ink], ((entry >> 1) % LEVELS) / (LEVELS - 1));
});

/** How much of each pixel of a square the cell covers, from its distance to the rounded outline. */
function cellCoverage(size: number): number[] {
  const radius = CELL_RADIUS * size;
  const straight = size / 2 - Math.max(0.5, CELL_INSET * size) - radius;
  const beyond = (pixel: number): number => Math.max(0, Math.abs(pixel + 0.5 - size / 2) - straight);
  return Array.from({ length: size * size }, (_, pixel) => {
    const outside = Math.hypot(beyond(pixel % size), beyond(Math.floor(pixel / size))) - radius;
    const share = size < SMALLEST_ROUNDED_CELL ? 1 : Math.min(1, Math.max(0, 0.5 - outside));
    return Math.round(share * (LEVELS - 1));
  });
}

/** Fills `pixels` with entries of `PALETTE`, row by row. Cells that are not wholly in view are left out. */
export function paintFrame(
  pixels: number[],
  layers: Layers,
  { left, top, width, height, cellSize }: View,
): void {
  for (let y = 0; y < height; y++) {
    const row = Math.floor((top + y) / cellSize);
    for (let x = 0; x < width; x++) pixels[y * width + x] = (row + Math.floor((left + x) / cellSize)) & 1;
  }
  const coverage = cellCoverage(cellSize);
  for (const [ink, name] of INKS.entries()) {
    for (const [column, row] of layers[name]) {
      const [x, y] = [column * cellSize - left, row * cellSize - top];
      if (x < 0 || y < 0 || x + cellSize > width || y + cellSize > height) continue;
      for (const [pixel, level] of coverage.entries()) {
        const at = (y + Math.floor(pixel / cellSize)) * width + x + (pixel % cellSize);
        pixels[at] = (level && (ink * LEVELS + level) * 2) + ((column + row) & 1);
      }
    }
  }
}
