import type { CensusTally } from '@knightlife/core';

/** A shape of connected cells through all the phases of a cycle, and how often it was met since the last flush. */
export interface Part {
  readonly period: number;
  /** Relative to its first cell, in the order of the flood, which depends on the shape alone. */
  readonly cells: Int32Array;
  /** Its objects, or null if it does not evolve like this when alone. */
  readonly codes: readonly string[] | null;
  readonly nextInBucket: Part | undefined;
  count: number;
  leastRank: number;
}

const BUCKET_BITS = 15;
const MAX_PARTS = 2 ** BUCKET_BITS;
const MAX_CELLS = 2 ** 21;

type Describe = (cells: Int32Array, period: number) => string[] | null;

/** Remembers the objects of each shape of part, so that counting one costs a look-up. */
export class PartCounts {
  private readonly describe: Describe;
  private readonly buckets = Array.from<Part | undefined>({ length: 2 ** BUCKET_BITS });
  private readonly counted: Part[] = [];
  private parts = 0;
  private cells = 0;

  constructor(describe: Describe) {
    this.describe = describe;
  }

  /** The part made of the first `size` of `cells`. */
  find(cells: Int32Array, size: number, period: number): Part {
    let hash = period;
    for (let i = 1; i < size; i++) hash = Math.imul(hash + cells[i]! - cells[0]!, 0x9e3779b1);
    const bucket = hash >>> (32 - BUCKET_BITS);
    for (let part = this.buckets[bucket]; part; part = part.nextInBucket) {
      if (part.period === period && hasCells(part, cells, size)) return part;
    }
    return this.learn(cells.subarray(0, size), period, bucket);
  }

  count(part: Part, count: number, rank: number): void {
    if (part.count === 0) this.counted.push(part);
    part.count += count;
    if (rank < part.leastRank) part.leastRank = rank;
  }

  flush(tally: CensusTally): void {
    for (const part of this.counted.splice(0)) {
      for (const code of part.codes ?? []) tally.addObject(code, part.count, part.leastRank);
      part.count = 0;
      part.leastRank = Infinity;
    }
  }

  /** Once too much is remembered, flushes and forgets it all, which bounds the memory. */
  makeRoom(tally: CensusTally): void {
    if (this.parts < MAX_PARTS && this.cells < MAX_CELLS) return;
    this.flush(tally);
    this.buckets.fill(undefined);
    this.parts = this.cells = 0;
  }

  private learn(cells: Int32Array, period: number, bucket: number): Part {
    this.parts++;
    this.cells += cells.length;
    return (this.buckets[bucket] = {
      period,
      cells: cells.map((cell) => cell - cells[0]!),
      codes: this.describe(cells, period),
      nextInBucket: this.buckets[bucket],
      count: 0,
      leastRank: Infinity,
    });
  }
}

function hasCells(part: Part, cells: Int32Array, size: number): boolean {
  if (part.cells.length !== size) return false;
  for (let i = 1; i < size; i++) if (part.cells[i] !== cells[i]! - cells[0]!) return false;
  return true;
}
