import { CodeTable } from '../code-table.ts';
import type { ObjectList } from './object-list.ts';
import type { SeedResult } from './unit.ts';

type Found = SeedResult['objects'][number];

/** Sums counts by code. A code stays known after its sum has been taken. Each list is given by a range of its places. */
export class ObjectSums {
  readonly codes = new CodeTable();
  /** For each code's number, its count and then its least rank. */
  #sums = new Float64Array(128);
  /** A list is asked about before it is added, and a code's number never changes. */
  readonly #numbers = new WeakMap<ObjectList, Int32Array>();
  /** How many codes have a sum to take. */
  pending = 0;

  /** The places whose codes are not known. */
  lacking(list: ObjectList, first: number, end: number): number[] {
    const { text, starts, ends, hashes } = list;
    const [numbers, places] = [new Int32Array(end - first), [] as number[]];
    for (let place = first; place < end; place++) {
      numbers[place - first] = this.codes.find(text, starts[place], ends[place], hashes[place]);
      if (numbers[place - first] === 0) places.push(place);
    }
    this.#numbers.set(list, numbers);
    return places;
  }

  /** The codes in `except` become known, and are not counted. */
  add(list: ObjectList, first: number, end: number, except: ReadonlySet<string>): void {
    const numbers = this.#numbers.get(list);
    for (let place = first; place < end; place++) {
      const at = 2 * (numbers?.[place - first] || this.#numberOf(list, place));
      if (except.size > 0 && except.has(list.codeAt(place))) continue;
      const sums = this.#sums;
      const rank = list.ranks[place]!;
      if (sums[at] === 0) this.pending++;
      if (sums[at] === 0 || rank < sums[at + 1]!) sums[at + 1] = rank;
      sums[at]! += list.counts[place]!;
    }
  }

  /** The sums in order of code. They then start again from 0. */
  *take(): Generator<Found> {
    const { codes } = this;
    const numbers: number[] = [];
    for (let number = 1; number <= codes.size; number++)
      if (this.#sums[2 * number] !== 0) numbers.push(number);
    // Each unit's new codes were numbered in order, so the sort has only to merge them.
    for (const number of numbers.sort((a, b) => codes.compare(a, b))) {
      const count = this.#sums[2 * number]!;
      this.#sums[2 * number] = 0;
      this.pending--;
      yield { code: codes.codeOf(number), count, rank: this.#sums[2 * number + 1]! };
    }
  }

  #numberOf({ text, starts, ends, hashes }: ObjectList, place: number): number {
    const number = this.codes.add(text, starts[place], ends[place], hashes[place]);
    if (2 * number === this.#sums.length) {
      const sums = this.#sums;
      (this.#sums = new Float64Array(2 * sums.length)).set(sums);
    }
    return number;
  }
}
