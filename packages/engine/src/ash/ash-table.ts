import { type CensusTally, HIGHEST_LIMITS } from '@knightlife/core';
import type { BoardKernel } from '../boards/board-kernel.ts';
import type { Ladder } from '../boards/ladder.ts';
import { ASH } from '../boards/memory-map.ts';
import { SMALL } from '../circuit/board-shape.ts';
import type { AshSplitter } from './ash-splitter.ts';
import { Islands } from './islands.ts';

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
  private readonly codesByEntry = new Map<number, readonly string[]>();

  constructor(kernel: BoardKernel, ladder: Ladder, splitter: AshSplitter) {
    this.kernel = kernel;
    this.ladder = ladder;
    this.splitter = splitter;
    this.islands = new Islands(kernel.words);
  }

  /** Counts the ending that the ladder last reached, unless it is too large or too slow for the table. */
  addEnding(rank: number): boolean {
    const { kernel, islands } = this;
    if (!islands.cut(this.ladder)) return false;
    for (let island = 0; island < islands.count; island++)
      kernel.addToAsh(ASH.islands + island * SMALL.bytes, rank);
    return true;
  }

  /** Moves the kernel's counts to the tally. */
  flush(tally: CensusTally): void {
    const { words, longs } = this.kernel;
    this.kernel.storeEvicted();
    this.kernel.evictAll();
    this.kernel.storeEvicted();
    for (let i = 0; i < words[ASH.countedSize >> 2]!; i++) {
      const entry = words[(ASH.counted >> 2) + i]!;
      const count = Number(longs[(entry + ASH.fields.count) >> 3]);
      const rank = Number(longs[(entry + ASH.fields.rank) >> 3]);
      longs[(entry + ASH.fields.count) >> 3] = 0n;
      for (const code of this.codesByEntry.get(entry) ?? this.split(entry))
        tally.addObject(code, count, rank);
    }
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
    this.codesByEntry.clear();
  }

  private split(entry: number): readonly string[] {
    // An entry holds one phase. Running it again gives the others.
    this.ladder.takeOver(entry, entry, 0, HIGHEST_LIMITS);
    const codes = this.splitter.codesOf(this.ladder);
    this.codesByEntry.set(entry, codes);
    return codes;
  }
}
