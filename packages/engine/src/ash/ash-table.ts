import { type CensusTally, HIGHEST_LIMITS } from '@knightlife/core';
import type { BoardKernel } from '../boards/board-kernel.ts';
import type { Ladder } from '../boards/ladder.ts';
import { ASH } from '../boards/memory-map.ts';
import type { AshSplitter } from './ash-splitter.ts';
import { Islands } from './islands.ts';
import { ObjectCounts } from './object-counts.ts';

/** Past this the table is emptied, since its probes would grow long. A flush's evictions still fit. */
const MAX_ENTRIES = 0.7 * 2 ** ASH.tableBits;
/** Evicted lines wait for this many, so that their cache misses in the table overlap. */
const EVICTED_BATCH = 32;

/** The objects of the patterns in the kernel's table. A pattern is split once, however many seeds end in it. */
export class AshTable {
  private readonly kernel: BoardKernel;
  private readonly ladder: Ladder;
  private readonly splitter: AshSplitter;
  private readonly islands: Islands;
  private objects = new ObjectCounts();
  /** For each entry, its list among the objects, or 0 if it has not been split. */
  private readonly lists = new Int32Array(2 ** ASH.tableBits);

  constructor(kernel: BoardKernel, ladder: Ladder, splitter: AshSplitter) {
    this.kernel = kernel;
    this.ladder = ladder;
    this.splitter = splitter;
    this.islands = new Islands(kernel);
  }

  /** Counts the ending that the ladder last reached, unless it is too large or too slow for the table. */
  addEnding(rank: number): boolean {
    const { kernel, islands } = this;
    if (!islands.cut(this.ladder)) return false;
    kernel.countIslands(islands.end, rank);
    return true;
  }

  /** Moves the kernel's counts to the tally. */
  flush(tally: CensusTally): void {
    const { words } = this.kernel;
    this.kernel.storeEvicted();
    this.kernel.evictAll();
    this.kernel.storeEvicted();
    for (let i = 0; i < words[ASH.countedSize >> 2]!; i++) {
      const entry = words[(ASH.counted >> 2) + i]!;
      const count = (entry + ASH.fields.count) >> 2;
      const list = (this.lists[(entry - ASH.table) / ASH.entryBytes] ||= this.split(entry));
      this.objects.add(list, longAt(words, count), longAt(words, (entry + ASH.fields.rank) >> 2));
      words[count] = words[count + 1] = 0;
    }
    this.objects.moveTo(tally);
    words[ASH.countedSize >> 2] = 0;
  }

  /** To be called after every block, and after every seed that is not in one. */
  makeRoom(tally: CensusTally): void {
    const { words } = this.kernel;
    if (words[ASH.evictedBytes >> 2]! >= EVICTED_BATCH * ASH.entryBytes) this.kernel.storeEvicted();
    if (words[ASH.entries >> 2]! < MAX_ENTRIES) return;
    this.flush(tally);
    words.fill(0, ASH.table >> 2, ASH.tableEnd >> 2);
    words[ASH.entries >> 2] = 0;
    this.lists.fill(0);
    this.objects = new ObjectCounts();
  }

  private split(entry: number): number {
    // An entry holds one phase. Running it again gives the others.
    this.ladder.takeOver(entry, entry, 0, HIGHEST_LIMITS);
    return this.objects.list(this.splitter.codesOf(this.ladder));
  }
}

/** Two words as one number, without the cost of a bigint. */
function longAt(words: Int32Array, low: number): number {
  return (words[low]! >>> 0) + words[low + 1]! * 2 ** 32;
}
