import { type Cell, compareCells, type Pattern } from '@knightlife/core';
import { themeColour } from '../shell/theme.ts';
import type { Camera } from './camera.ts';

const COLOURS = ['square', 'dark-square', 'grid', 'cell', 'newborn', 'mark'] as const;
export type Palette = Record<(typeof COLOURS)[number], string>;

/** Below this many CSS pixels to a cell, squares and lines would only be noise. */
const DETAIL_SCALE = 5;

export interface Scene {
  cells: Pattern;
  /** The generation before, to tell newborn cells from survivors. */
  before: Pattern | null;
  camera: Camera;
  isShaded: boolean;
  cursor: Cell | null;
  /** The cells to ring, as offsets from the cursor. */
  neighbours: readonly Cell[];
}

export function currentPalette(): Palette {
  return Object.fromEntries(COLOURS.map((name) => [name, themeColour(name)])) as Palette;
}

/** The device pixels to a cell: a whole number, unless several cells share a pixel. */
export function deviceSide(scale: number): number {
  const exact = scale * devicePixelRatio;
  return exact < 1 ? exact : Math.round(exact);
}

/** A canvas measured in device pixels: cell (x, y) starts at (left + x·side, top + y·side). */
interface Sheet {
  context: CanvasRenderingContext2D;
  palette: Palette;
  left: number;
  top: number;
  side: number;
  /** The width of the grid's lines, which is also the gap between cells; 0 when they are too small for one. */
  line: number;
}

function paintSquares({ context, palette, left, top, side, line }: Sheet, isShaded: boolean): void {
  const { width, height } = context.canvas;
  context.fillStyle = palette.square;
  context.fillRect(0, 0, width, height);
  if (line === 0) return;
  // An even number of cells before the corner, so that the shading stays with the plane as it moves.
  const [x0, y0] = [(left % (2 * side)) - 2 * side, (top % (2 * side)) - 2 * side];
  if (isShaded) {
    context.fillStyle = palette['dark-square'];
    for (let y = y0, row = 1; y < height; y += side, row++) {
      for (let x = x0 + (row % 2) * side; x < width; x += 2 * side) context.fillRect(x, y, side, side);
    }
    return;
  }
  context.fillStyle = palette.grid;
  for (let x = x0; x < width; x += side) context.fillRect(x, 0, line, height);
  for (let y = y0; y < height; y += side) context.fillRect(0, y, width, line);
}

function paintCells({ context, palette, left, top, side, line }: Sheet, { cells, before }: Scene): void {
  const [survivors, newborn] = [new Path2D(), new Path2D()];
  const length = Math.max(1, side - line);
  const earlier = before ?? cells;
  let index = 0;
  for (const cell of cells) {
    // Both generations are in reading order, so one pass finds each cell's past.
    while (index < earlier.length && compareCells(earlier[index]!, cell) < 0) index++;
    const path = index < earlier.length && compareCells(earlier[index]!, cell) === 0 ? survivors : newborn;
    path.rect(
      Math.floor(left + cell[0] * side) + line,
      Math.floor(top + cell[1] * side) + line,
      length,
      length,
    );
  }
  context.fillStyle = palette.newborn;
  context.fill(newborn);
  context.fillStyle = palette.cell;
  context.fill(survivors);
}

function paintCursor(
  { context, palette, left, top, side, line }: Sheet,
  { cursor, neighbours }: Scene,
): void {
  if (!cursor) return;
  const [x, y] = [left + cursor[0] * side + line, top + cursor[1] * side + line];
  const length = side - line;
  context.strokeStyle = palette.mark;
  context.lineWidth = 2 * Math.max(1, line);
  context.strokeRect(x, y, length, length);
  for (const [dx, dy] of neighbours) {
    context.beginPath();
    context.arc(x + dx * side + length / 2, y + dy * side + length / 2, length * 0.28, 0, 2 * Math.PI);
    context.stroke();
  }
}

/** Every edge lands on a whole device pixel, so nothing is blurred at any zoom. */
export function paint(canvas: HTMLCanvasElement, scene: Scene, palette: Palette): void {
  const { x, y, scale } = scene.camera;
  const side = deviceSide(scale);
  const sheet: Sheet = {
    context: canvas.getContext('2d')!,
    palette,
    left: Math.round(canvas.width / 2 - x * side),
    top: Math.round(canvas.height / 2 - y * side),
    side,
    line: scale < DETAIL_SCALE ? 0 : Math.max(1, Math.floor(devicePixelRatio)),
  };
  paintSquares(sheet, scene.isShaded);
  paintCells(sheet, scene);
  paintCursor(sheet, scene);
}
