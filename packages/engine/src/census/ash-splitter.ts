import {
  type Cell,
  type CensusTally,
  NEIGHBOURS,
  objectsOf,
  type Pattern,
  patternOf,
  type Rule,
  samePattern,
  step,
} from '@knightlife/core';
import type { Ladder } from '../boards/ladder.ts';
import { MEDIUM_RUNG } from '../boards/memory-map.ts';
import { type BoardShape, bitOf, LARGE, MEDIUM } from '../circuit/board-shape.ts';
import { type Part, PartCounts } from './part-counts.ts';

/** A cell of a cycle is numbered `phase * PLANE + y * PITCH + x`, with room around the largest board. */
const BORDER = 2;
const PITCH = LARGE.side + 2 * BORDER;
const PLANE = PITCH * PITCH;
/** Longer cycles are rare, and go to core whole. */
const MAX_PERIOD = 48;

/** A board's 32-bit words in reading order: the index of each, then the number of its first cell. */
function wordsInReadingOrder(board: BoardShape): Int32Array {
  const pairs: number[] = [];
  for (let y = 0; y < board.side; y++) {
    for (let x = 0; x < board.side; x += 32)
      pairs.push(bitOf(board, x, y) / 32, (y + BORDER) * PITCH + x + BORDER);
  }
  return Int32Array.from(pairs);
}

const MEDIUM_WORDS = wordsInReadingOrder(MEDIUM);
const LARGE_WORDS = wordsInReadingOrder(LARGE);

function patternOfPhase(cells: Int32Array, phase: number): Pattern {
  const inPhase = [...cells].filter((cell) => Math.floor(cell / PLANE) === phase);
  return patternOf(inPhase.map((cell): Cell => [cell % PITCH, Math.floor((cell % PLANE) / PITCH)]));
}

/**
 * Counts the objects of final patterns, exactly as core's `objectsOf` would.
 *
 * It does the first stage of the split itself, by flooding through space and time, and asks core about a part
 * only the first time it meets it. If every part evolves alone as it does in the whole, the second stage has
 * nothing to join. Otherwise core splits the whole pattern.
 */
export class AshSplitter {
  private readonly rule: Rule;
  private readonly words: Int32Array;
  private readonly parts: PartCounts;
  private readonly moves: Int32Array;
  private readonly isLive = new Uint8Array(MAX_PERIOD * PLANE);
  /** The live cells of one phase, in reading order. */
  private readonly listed = new Int32Array(PLANE);
  private readonly flooded = new Int32Array(MAX_PERIOD * PLANE);
  private readonly found: Part[] = [];

  constructor(rule: Rule, words: Int32Array) {
    this.rule = rule;
    this.words = words;
    this.parts = new PartCounts((cells, period) => this.codesOfPart(cells, period));
    this.moves = Int32Array.from(NEIGHBOURS[rule.neighbourhood], ([dx, dy]) => dy * PITCH + dx);
  }

  /** Counts the ending that the ladder last reached, for `count` seeds of which `rank` is the least. */
  add(ending: Ladder, count: number, rank: number, tally: CensusTally): void {
    this.parts.makeRoom(tally);
    const period = ending.outcome;
    const parts = period <= MAX_PERIOD ? this.findParts(ending) : -1;
    for (let i = 0; i < parts; i++) this.parts.count(this.found[i]!, count, rank);
    if (parts >= 0) return;
    const whole = patternOfPhase(this.listed.subarray(0, this.list(ending, 0)), 0);
    for (const { code } of objectsOf(whole, this.rule, { period, dx: 0, dy: 0 }))
      tally.addObject(code, count, rank);
  }

  /** Hands the counts so far to the tally. */
  flush(tally: CensusTally): void {
    this.parts.flush(tally);
  }

  /** Returns how many parts it left in `found`, or -1 if one of them needs the others. */
  private findParts(ending: Ladder): number {
    const { isLive, listed } = this;
    const period = ending.outcome;
    let cells = 0;
    for (let phase = period - 1; phase >= 0; phase--) {
      cells = this.list(ending, phase);
      for (let i = 0; i < cells; i++) isLive[phase * PLANE + listed[i]!] = 1;
    }
    let parts = 0;
    let areIndependent = true;
    // Every live cell has a parent, so every part has a cell in phase 0, and the floods clear `isLive`.
    for (let i = 0; i < cells; i++) {
      if (isLive[listed[i]!] === 0) continue;
      const part = this.parts.find(this.flooded, this.flood(listed[i]!, period), period);
      areIndependent &&= part.codes !== null;
      this.found[parts++] = part;
    }
    return areIndependent ? parts : -1;
  }

  private list({ rung, cycle }: Ladder, phase: number): number {
    const order = rung === MEDIUM_RUNG ? MEDIUM_WORDS : LARGE_WORDS;
    const first = (cycle + phase * rung.stride) >> 2;
    let cells = 0;
    for (let i = 0; i < order.length; i += 2) {
      for (let bits = this.words[first + order[i]!]!; bits !== 0; bits &= bits - 1) {
        this.listed[cells++] = order[i + 1]! + 31 - Math.clz32(bits & -bits);
      }
    }
    return cells;
  }

  /** Moves the part that holds `start` from `isLive` to `flooded`, and returns its size. */
  private flood(start: number, period: number): number {
    const cycleSize = period * PLANE;
    let size = this.take(start, 0);
    for (let next = 0; next < size; next++) {
      const cell = this.flooded[next]!;
      size = this.takeNeighbours(cell, size);
      if (period === 1) continue;
      const after = (cell + PLANE) % cycleSize;
      const before = (cell + cycleSize - PLANE) % cycleSize;
      size = this.takeNeighbours(after, this.take(after, size));
      size = this.takeNeighbours(before, this.take(before, size));
    }
    return size;
  }

  private takeNeighbours(cell: number, size: number): number {
    let grown = size;
    for (let i = 0; i < 8; i++) grown = this.take(cell + this.moves[i]!, grown);
    return grown;
  }

  /** Without a branch: the cell is always written, and the list grows over it only if it was live. */
  private take(cell: number, size: number): number {
    const wasLive = this.isLive[cell]!;
    this.isLive[cell] = 0;
    this.flooded[size] = cell;
    return size + wasLive;
  }

  private codesOfPart(cells: Int32Array, period: number): string[] | null {
    const phases = Array.from({ length: period }, (_, phase) => patternOfPhase(cells, phase));
    if (!phases.every((phase, i) => samePattern(step(phase, this.rule), phases[(i + 1) % period]!)))
      return null;
    return objectsOf(phases[0]!, this.rule, { period, dx: 0, dy: 0 }).map(({ code }) => code);
  }
}
