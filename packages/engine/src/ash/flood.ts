import type { Rule } from '@knightlife/core';
import type { Ladder } from '../boards/ladder.ts';
import { MEDIUM_RUNG } from '../boards/memory-map.ts';
import { type BoardShape, bitOf, LARGE, MEDIUM } from '../circuit/board-shape.ts';
import {
  BORDER,
  type CellList,
  cellList,
  later,
  MAX_PERIOD,
  movesOf,
  PHASE,
  PHASE_SHIFT,
  ROW_SHIFT,
} from './cycle-cells.ts';

const BOARD_CELLS = LARGE.side * LARGE.side;

/** A board's 32-bit words in reading order: the index of each, then its first cell. */
function wordsInReadingOrder(board: BoardShape): Int32Array {
  const pairs: number[] = [];
  for (let y = 0; y < board.side; y++) {
    for (let x = 0; x < board.side; x += 32)
      pairs.push(bitOf(board, x, y) / 32, ((y + BORDER) << ROW_SHIFT) + x + BORDER);
  }
  return Int32Array.from(pairs);
}

const MEDIUM_WORDS = wordsInReadingOrder(MEDIUM);
const LARGE_WORDS = wordsInReadingOrder(LARGE);

/** Part n of a cycle is `cells[bounds[n]]` up to `cells[bounds[n + 1]]`. */
export interface Parts {
  readonly cells: Int32Array;
  readonly bounds: Int32Array;
  readonly count: number;
  readonly period: number;
}

/**
 * The first stage of the split into objects: it joins each live cell to its live neighbours, and to them and
 * itself in the generations before and after. A part's cells come in an order that depends on its shape alone.
 */
export class Flood implements Parts {
  readonly cells = new Int32Array(MAX_PERIOD * BOARD_CELLS + 1);
  readonly bounds = new Int32Array(BOARD_CELLS + 1);
  count = 0;
  period = 0;
  private readonly words: Int32Array;
  private readonly moves: Int32Array;
  private readonly isLive = new Uint8Array(MAX_PERIOD * PHASE);
  private readonly phaseCells = cellList(BOARD_CELLS);

  constructor(rule: Rule, words: Int32Array) {
    this.words = words;
    this.moves = movesOf(rule);
  }

  /** Finds the parts of the ending that the ladder last reached. */
  run(ending: Ladder): void {
    const { isLive, bounds, phaseCells } = this;
    this.period = ending.outcome;
    for (let phase = this.period - 1; phase >= 0; phase--) {
      const { cells, size } = this.read(ending, phase);
      for (let i = 0; i < size; i++) isLive[(phase << PHASE_SHIFT) + cells[i]!] = 1;
    }
    // Every live cell has a parent, so every part has a cell in phase 0, and this clears `isLive` again.
    let count = 0;
    for (let i = 0; i < phaseCells.size; i++) {
      const cell = phaseCells.cells[i]!;
      if (isLive[cell] === 0) continue;
      bounds[count + 1] = this.spread(cell, bounds[count]!);
      count++;
    }
    this.count = count;
  }

  /** The live cells of one phase, in reading order and numbered as if it were phase 0. */
  read({ rung, cycle }: Ladder, phase: number): CellList {
    const { words, phaseCells } = this;
    const order = rung === MEDIUM_RUNG ? MEDIUM_WORDS : LARGE_WORDS;
    const first = (cycle + phase * rung.stride) >> 2;
    let size = 0;
    for (let i = 0; i < order.length; i += 2) {
      for (let bits = words[first + order[i]!]!; bits !== 0; bits &= bits - 1) {
        phaseCells.cells[size++] = order[i + 1]! + 31 - Math.clz32(bits & -bits);
      }
    }
    phaseCells.size = size;
    return phaseCells;
  }

  /** Moves the part that holds `first` from `isLive` to `cells`, from index `start` on. Returns its end. */
  private spread(first: number, start: number): number {
    const { period } = this;
    let end = this.take(first, start);
    for (let next = start; next < end; next++) {
      const cell = this.cells[next]!;
      end = this.takeNeighbours(cell, end);
      if (period === 1) continue;
      const after = later(cell, 1, period);
      const before = later(cell, period - 1, period);
      end = this.takeNeighbours(after, this.take(after, end));
      if (before !== after) end = this.takeNeighbours(before, this.take(before, end));
    }
    return end;
  }

  private takeNeighbours(cell: number, end: number): number {
    let grown = end;
    for (let i = 0; i < 8; i++) grown = this.take(cell + this.moves[i]!, grown);
    return grown;
  }

  /** Without a branch: the cell is always written, and the list grows over it only if it was live. */
  private take(cell: number, end: number): number {
    const wasLive = this.isLive[cell]!;
    this.isLive[cell] = 0;
    this.cells[end] = cell;
    return end + wasLive;
  }
}
