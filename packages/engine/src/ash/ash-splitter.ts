import { type CensusTally, objectsOf, type Rule } from '@knightlife/core';
import type { Ladder } from '../boards/ladder.ts';
import { type CellList, cellList, firstPhaseOf, MAX_PERIOD } from './cycle-cells.ts';
import { Flood } from './flood.ts';
import { leastPeriodOf, objectCode } from './object-code.ts';
import { PartCounts } from './part-counts.ts';
import { Rivals } from './rivals.ts';

/** Counts the objects of final patterns, exactly as core's `objectsOf` would. */
export class AshSplitter {
  private readonly rule: Rule;
  private readonly flood: Flood;
  private readonly rivals: Rivals;
  private readonly known = new PartCounts();
  private readonly slots: number[] = [];
  private readonly object: CellList;

  constructor(rule: Rule, words: Int32Array) {
    this.rule = rule;
    this.flood = new Flood(rule, words);
    this.rivals = new Rivals(rule);
    this.object = cellList(this.flood.cells.length);
  }

  /** Counts the ending that the ladder last reached, for `count` seeds of which `rank` is the least. */
  add(ending: Ladder, count: number, rank: number, tally: CensusTally): void {
    const { flood, known, slots } = this;
    if (ending.outcome > MAX_PERIOD)
      return this.askCore(flood.read(ending, 0), ending.outcome, count, rank, tally);
    flood.run(ending);
    // A known part evolves alone as it does here, so if all are known the second stage has nothing to join.
    for (let part = 0; part < flood.count; part++) {
      if ((slots[part] = known.find(flood, part)) < 0) return this.addWithNewParts(count, rank, tally);
    }
    for (let part = 0; part < flood.count; part++) known.count(slots[part]!, count, rank);
  }

  /** Hands the counts so far to the tally. */
  flush(tally: CensusTally): void {
    this.known.flush(tally);
  }

  private addWithNewParts(count: number, rank: number, tally: CensusTally): void {
    const { flood, known, object } = this;
    this.rivals.join(flood);
    const { leaders } = this.rivals;
    for (let part = 0; part < flood.count; part++) {
      if (leaders[part] !== part) continue;
      const isAlone = !leaders.includes(part, part + 1);
      let slot = isAlone ? known.find(flood, part) : -1;
      if (slot < 0) {
        this.gatherObject(part);
        const period = leastPeriodOf(object, flood.period);
        if (isAlone) slot = known.remember(flood, part, objectCode(object, period), tally);
        else if (period === 1 || period === flood.period)
          tally.addObject(objectCode(object, period), count, rank);
        // Core splits joined parts again when they have a shorter period than the whole.
        else this.askCore(object, period, count, rank, tally);
      }
      if (slot >= 0) known.count(slot, count, rank);
    }
  }

  private gatherObject(leader: number): void {
    const { flood, object } = this;
    object.size = 0;
    for (let part = leader; part < flood.count; part++) {
      if (this.rivals.leaders[part] !== leader) continue;
      for (let i = flood.bounds[part]!; i < flood.bounds[part + 1]!; i++)
        object.cells[object.size++] = flood.cells[i]!;
    }
  }

  private askCore(cells: CellList, period: number, count: number, rank: number, tally: CensusTally): void {
    for (const { code } of objectsOf(firstPhaseOf(cells), this.rule, { period, dx: 0, dy: 0 })) {
      tally.addObject(code, count, rank);
    }
  }
}
