import type { CensusTally } from '@knightlife/core';

const END = -1;

/**
 * Counts objects by number, so that a code is looked up once for each pattern that has it and once for each unit,
 * and not once for each pattern in each unit.
 */
export class ObjectCounts {
  private readonly numbers = new Map<string, number>();
  private readonly codes: string[] = [];
  private readonly counts: number[] = [];
  private readonly ranks: number[] = [];
  /** The numbers whose count is not 0. */
  private readonly counted: number[] = [];
  /** Lists of numbers, each followed by `END`. No list starts at 0. */
  private readonly lists: number[] = [END];

  /** Stores a pattern's objects, and returns what names them to `add`. It is never 0. */
  list(codes: readonly string[]): number {
    const list = this.lists.length;
    for (const code of codes) this.lists.push(this.numbers.get(code) ?? this.number(code));
    this.lists.push(END);
    return list;
  }

  add(list: number, count: number, rank: number): void {
    const { lists, counts, ranks } = this;
    for (let at = list; lists[at] !== END; at++) {
      const object = lists[at]!;
      const isFirst = counts[object] === 0;
      if (isFirst) this.counted.push(object);
      if (isFirst || rank < ranks[object]!) ranks[object] = rank;
      counts[object]! += count;
    }
  }

  moveTo(tally: CensusTally): void {
    for (const object of this.counted.splice(0)) {
      tally.addObject(this.codes[object]!, this.counts[object]!, this.ranks[object]!);
      this.counts[object] = 0;
    }
  }

  private number(code: string): number {
    this.numbers.set(code, this.codes.length);
    this.counts.push(0);
    this.ranks.push(0);
    return this.codes.push(code) - 1;
  }
}
