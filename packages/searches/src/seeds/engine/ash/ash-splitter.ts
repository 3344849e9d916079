import { objectsOf, type Rule } from '@knightlife/core';
import type { Ending } from '../boards/board-runner.ts';
import { CellReader } from './cell-reader.ts';
import { type CellList, cellList, firstPhaseOf, MAX_PERIOD } from './cycle-cells.ts';
import { CycleCodes } from './cycle-codes.ts';
import { FloodFill } from './flood-fill.ts';
import { leastPeriodOf, objectCode } from './object-code.ts';
import { PartCodes } from './part-codes.ts';
import { Crowding } from './crowding.ts';

/** The fast twin of core's `objectsOf`, for ash: the final pattern of a seed that settled on a board. */
export class AshSplitter {
  private readonly rule: Rule;
  private readonly reader: CellReader;
  private readonly flood: FloodFill;
  private readonly crowding: Crowding;
  private readonly known = new PartCodes();
  private readonly cycles = new CycleCodes();
  private readonly object: CellList;

  constructor(rule: Rule, words: Int32Array) {
    this.rule = rule;
    this.reader = new CellReader(words);
    this.flood = new FloodFill(rule, this.reader);
    this.crowding = new Crowding(rule);
    this.object = cellList(this.flood.cells.length);
  }

  /** The code of each object in an ending. */
  codesOf(ending: Ending): readonly string[] {
    if (ending.outcome <= 2) return this.split(ending);
    return this.cycles.codesOf(this.reader.read(ending.board, ending.cycle), () => this.split(ending));
  }

  private split(ending: Ending): string[] {
    const { flood } = this;
    if (ending.outcome > MAX_PERIOD)
      return this.askCore(this.reader.read(ending.board, ending.cycle), ending.outcome);
    flood.run(ending);
    // A known part evolves alone as it does here, so if all are known the second stage has nothing to join.
    const codes = Array<string>(flood.count);
    for (let part = 0; part < flood.count; part++) {
      const code = this.known.find(flood, part);
      if (code === null) return this.codesAfterJoining();
      codes[part] = code;
    }
    return codes;
  }

  private codesAfterJoining(): string[] {
    const leaders = this.crowding.join(this.flood);
    const codes: string[] = [];
    for (let part = 0; part < leaders.length; part++) {
      if (leaders[part] !== part) continue;
      if (leaders.includes(part, part + 1)) codes.push(...this.codesOfJoined(leaders, part));
      else codes.push(this.known.find(this.flood, part) ?? this.learn(leaders, part));
    }
    return codes;
  }

  private learn(leaders: readonly number[], part: number): string {
    const object = this.gather(leaders, part);
    const code = objectCode(object, leastPeriodOf(object, this.flood.period), this.rule);
    this.known.remember(this.flood, part, code);
    return code;
  }

  private codesOfJoined(leaders: readonly number[], leader: number): string[] {
    const object = this.gather(leaders, leader);
    const period = leastPeriodOf(object, this.flood.period);
    // Under a shorter period than the whole's, core splits joined parts again.
    return period === 1 || period === this.flood.period
      ? [objectCode(object, period, this.rule)]
      : this.askCore(object, period);
  }

  private gather(leaders: readonly number[], leader: number): CellList {
    const { object } = this;
    const { cells, bounds } = this.flood;
    object.size = 0;
    for (let part = leader; part < leaders.length; part++) {
      if (leaders[part] !== leader) continue;
      for (let i = bounds[part]!; i < bounds[part + 1]!; i++) object.cells[object.size++] = cells[i]!;
    }
    return object;
  }

  private askCore(cells: CellList, period: number): string[] {
    return objectsOf(firstPhaseOf(cells), this.rule, { period, dx: 0, dy: 0 }).map(({ code }) => code);
  }
}
