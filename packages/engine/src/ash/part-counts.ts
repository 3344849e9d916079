import type { CensusTally } from '@knightlife/core';
import type { Parts } from './flood.ts';

const SLOT_BITS = 16;
const SLOTS = 2 ** SLOT_BITS;
const POOL_WORDS = 2 ** 21;

/**
 * Remembers, in fixed memory, the codes of shapes of part that are whole objects, and counts them until a flush.
 * A shape's hash picks its one slot; its cells are always compared.
 */
export class PartCounts {
  /** Each shape as its period, its size, and then its other cells relative to its first. Word 0 matches none. */
  private readonly pool = new Int32Array(POOL_WORDS);
  private poolSize = 1;
  private readonly shapeAt = new Int32Array(SLOTS);
  private readonly codes = Array.from({ length: SLOTS }, () => '');
  private readonly counts = new Float64Array(SLOTS);
  private readonly leastRanks = new Float64Array(SLOTS);
  private readonly isListed = new Uint8Array(SLOTS);
  private readonly listed: number[] = [];

  /** The slot that knows the part's shape, or -1. */
  find(parts: Parts, part: number): number {
    const { pool } = this;
    const { cells, bounds } = parts;
    const start = bounds[part]!;
    const size = bounds[part + 1]! - start;
    const slot = slotOf(parts, part);
    const at = this.shapeAt[slot]!;
    if (pool[at] !== parts.period || pool[at + 1] !== size) return -1;
    for (let i = 1; i < size; i++) if (pool[at + 1 + i] !== cells[start + i]! - cells[start]!) return -1;
    return slot;
  }

  /** Returns the shape's slot. Whatever had been counted there goes to the tally. */
  remember(parts: Parts, part: number, code: string, tally: CensusTally): number {
    const { pool } = this;
    const { cells, bounds } = parts;
    const start = bounds[part]!;
    const size = bounds[part + 1]! - start;
    if (this.poolSize + size + 1 > POOL_WORDS) {
      this.shapeAt.fill(0);
      this.poolSize = 1;
    }
    const slot = slotOf(parts, part);
    this.flushSlot(slot, tally);
    this.codes[slot] = code;
    this.shapeAt[slot] = this.poolSize;
    pool[this.poolSize++] = parts.period;
    pool[this.poolSize++] = size;
    for (let i = 1; i < size; i++) pool[this.poolSize++] = cells[start + i]! - cells[start]!;
    return slot;
  }

  count(slot: number, count: number, rank: number): void {
    if (this.isListed[slot] === 0) this.listed.push(slot);
    this.isListed[slot] = 1;
    if (this.counts[slot] === 0 || rank < this.leastRanks[slot]!) this.leastRanks[slot] = rank;
    this.counts[slot]! += count;
  }

  flush(tally: CensusTally): void {
    for (const slot of this.listed.splice(0)) {
      this.flushSlot(slot, tally);
      this.isListed[slot] = 0;
    }
  }

  private flushSlot(slot: number, tally: CensusTally): void {
    if (this.counts[slot]! > 0)
      tally.addObject(this.codes[slot]!, this.counts[slot]!, this.leastRanks[slot]!);
    this.counts[slot] = 0;
  }
}

function slotOf({ cells, bounds }: Parts, part: number): number {
  const start = bounds[part]!;
  let hash = 1;
  for (let i = start + 1; i < bounds[part + 1]!; i++)
    hash = Math.imul((hash + cells[i]! - cells[start]!) | 0, 0x9e3779b1);
  return hash >>> (32 - SLOT_BITS);
}
