import type { Census } from '@knightlife/core';

type Counted = Census['objects'][number];

/**
 * Counts a unit's objects. A code is looked up once for each pattern that has it, and not once for each pattern
 * in each unit.
 */
export class ObjectCounts {
  private readonly byCode = new Map<string, Counted>();
  /** Those whose count is not 0. */
  private counted: Counted[] = [];
  /** Lists of objects, each followed by null. No list starts at 0. */
  private lists: (Counted | null)[] = [null];

  /** Stores a pattern's objects, and returns what names them to `addList`. It is never 0. */
  list(codes: readonly string[]): number {
    const list = this.lists.length;
    for (const code of codes) this.lists.push(this.find(code));
    this.lists.push(null);
    return list;
  }

  addList(list: number, count: number, rank: number): void {
    for (let at = list, object; (object = this.lists[at]); at++) this.increase(object, count, rank);
  }

  add(code: string, count: number, rank: number): void {
    this.increase(this.find(code), count, rank);
  }

  /** The counts in order of code. They then start again from 0. */
  take(): Counted[] {
    const objects = this.counted.sort((a, b) => (a.code < b.code ? -1 : 1));
    const taken = objects.map(({ code, count, rank }) => ({ code, count, rank }));
    for (const object of objects) object.count = 0;
    this.counted = [];
    return taken;
  }

  get size(): number {
    return this.byCode.size;
  }

  /** Keeps nothing but the counts. */
  forgetLists(): void {
    this.lists = [null];
    this.byCode.clear();
    for (const object of this.counted) this.byCode.set(object.code, object);
  }

  private increase(object: Counted, count: number, rank: number): void {
    if (object.count === 0) this.counted.push(object);
    if (object.count === 0 || rank < object.rank) object.rank = rank;
    object.count += count;
  }

  private find(code: string): Counted {
    let object = this.byCode.get(code);
    if (!object) this.byCode.set(code, (object = { code, count: 0, rank: 0 }));
    return object;
  }
}
