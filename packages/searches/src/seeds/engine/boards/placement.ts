import type { BoundingBox, Pattern, Stencil } from '@knightlife/core';
import { bitOf, type BoardShape } from '@knightlife/kernel';
import { LARGE_BOARD, MEDIUM_BOARD, type Board } from './memory-map.ts';

// Drawing seeds in the middle of the kernel's boards. Addresses are in bytes.

type Size = Pick<BoundingBox, 'width' | 'height'>;

/** That any rule needs. */
export const WIDEST_MARGIN = 2;

export function fits(shape: BoardShape, { width, height }: Size): boolean {
  return Math.max(width, height) <= shape.side - 2 * WIDEST_MARGIN;
}

export function boardFor(size: Size): Board | null {
  if (fits(MEDIUM_BOARD.shape, size)) return MEDIUM_BOARD;
  return fits(LARGE_BOARD.shape, size) ? LARGE_BOARD : null;
}

export function centredBit(shape: BoardShape, { width, height }: Size, x: number, y: number): number {
  return bitOf(shape, x + ((shape.side - width) >> 1), y + ((shape.side - height) >> 1));
}

export function clearBoard(words: Int32Array, shape: BoardShape, address: number): void {
  // A loop, because calling `fill` costs more than these few words do.
  for (let word = address >> 2; word < (address + shape.bytes) >> 2; word++) words[word] = 0;
}

export function drawPattern(
  words: Int32Array,
  { shape, history }: Board,
  seed: Pattern,
  box: BoundingBox,
): void {
  clearBoard(words, shape, history);
  for (const cell of seed) {
    const bit = centredBit(shape, box, cell[0] - box.x, cell[1] - box.y);
    words[(history >> 2) + (bit >> 5)]! |= 1 << bit;
  }
}

/** Draws cells given as x, y, x, y and so on, on the smallest board that holds them; null if none does. */
export function drawCoordinates(words: Int32Array, cells: Int32Array, length: number): Board | null {
  let left = length > 0 ? cells[0]! : 0;
  let top = length > 0 ? cells[1]! : 0;
  let right = left;
  let bottom = top;
  for (let at = 2; at < length; at += 2) {
    left = Math.min(left, cells[at]!);
    right = Math.max(right, cells[at]!);
    top = Math.min(top, cells[at + 1]!);
    bottom = Math.max(bottom, cells[at + 1]!);
  }
  const size = { width: right - left + 1, height: bottom - top + 1 };
  const board = boardFor(size);
  if (!board) return null;
  clearBoard(words, board.shape, board.history);
  for (let at = 0; at < length; at += 2) {
    const bit = centredBit(board.shape, size, cells[at]! - left, cells[at + 1]! - top);
    words[(board.history >> 2) + (bit >> 5)]! |= 1 << bit;
  }
  return board;
}

/** Draws a stencil's fillings on a board, moving whole runs of consecutive bits at a time. */
export class StencilDrawer {
  private readonly shape: BoardShape;
  /** Three numbers for each run: its first bit in the filling, its first bit on the board, and its mask. */
  private readonly runs: Int32Array;
  private readonly numberWords = new Int32Array(2);

  constructor(stencil: Stencil, shape: BoardShape) {
    const runs: { from: number; to: number; length: number }[] = [];
    stencil.bitOfCell.forEach((from, cell) => {
      const to = centredBit(shape, stencil, cell % stencil.width, Math.floor(cell / stencil.width));
      const last = runs.at(-1);
      const startsWord = from % 32 === 0 || to % 32 === 0;
      if (last && !startsWord && last.from + last.length === from && last.to + last.length === to)
        last.length++;
      else runs.push({ from, to, length: 1 });
    });
    this.shape = shape;
    this.runs = Int32Array.from(runs.flatMap(({ from, to, length }) => [from, to, 2 ** length - 1]));
  }

  /** For a stencil of at most 53 bits. */
  drawNumber(filling: number, words: Int32Array, address: number): void {
    this.numberWords[0] = filling;
    this.numberWords[1] = filling / 2 ** 32;
    this.draw(this.numberWords, words, address);
  }

  draw(filling: Int32Array, words: Int32Array, address: number): void {
    const { runs } = this;
    clearBoard(words, this.shape, address);
    for (let i = 0; i < runs.length; i += 3) {
      const from = runs[i]!;
      const to = runs[i + 1]!;
      words[(address >> 2) + (to >> 5)]! |= ((filling[from >> 5]! >>> from) & runs[i + 2]!) << to;
    }
  }
}
