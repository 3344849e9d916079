import { APGCODE } from '@knightlife/protocol';
import { hashOf } from '../code-table.ts';
import type { SeedResult } from './unit.ts';

type Found = SeedResult['objects'][number];

/** What a unit's objects must keep within. */
export interface Bounds {
  start: number;
  end: number;
  mostCount: number;
}

const [BEFORE_CODE, BEFORE_COUNT, BEFORE_RANK] = ['{"code":"', '","count":', ',"rank":'];
const ENTRY = new RegExp(
  `\\${BEFORE_CODE}${APGCODE.pattern.source.slice(1, -1)}${BEFORE_COUNT}[1-9]\\d{0,15}${BEFORE_RANK}(?:0|[1-9]\\d{0,15})\\}`,
  'y',
);
const SHORTEST_ENTRY = '{"code":"xs1_1","count":1,"rank":0}'.length;
const [ZERO, COLON, COMMA] = ['0', ':', ','].map((character) => character.charCodeAt(0)) as [
  number,
  number,
  number,
];

/**
 * A unit's objects in order of code, with the codes left where they lie in a text. Units repeat each other's objects
 * by the hundred thousand, and to make a string and a record of each would be most of what they cost.
 */
export class ObjectList {
  length = 0;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly hashes: Int32Array;
  readonly counts: Float64Array;
  readonly ranks: Float64Array;

  private constructor(
    readonly text: string,
    room: number,
  ) {
    this.starts = new Int32Array(room);
    this.ends = new Int32Array(room);
    this.hashes = new Int32Array(room);
    this.counts = new Float64Array(room);
    this.ranks = new Float64Array(room);
  }

  static of(objects: readonly Found[] | ObjectList): ObjectList {
    if (objects instanceof ObjectList) return objects;
    const list = new ObjectList(objects.map(({ code }) => code).join(''), objects.length);
    let end = 0;
    for (const { code, count, rank } of objects) list.#push(end, (end += code.length), count, rank);
    return list;
  }

  /**
   * Reads the items of a JSON array, which lie from `from` to `to`. Null unless they are what the schema and `flawIn`
   * accept, spelt as `JSON.stringify` spells them.
   */
  static scan(text: string, from: number, to: number, { start, end, mostCount }: Bounds): ObjectList | null {
    const list = new ObjectList(text, Math.ceil((to - from) / SHORTEST_ENTRY));
    for (let at = from; ; at++) {
      ENTRY.lastIndex = at;
      if (!ENTRY.test(text) || ENTRY.lastIndex > to) return null;
      const codeStart = at + BEFORE_CODE.length;
      at = ENTRY.lastIndex;
      const rankStart = digitsBefore(text, at - 1);
      const countStart = digitsBefore(text, rankStart - BEFORE_RANK.length);
      const codeEnd = countStart - BEFORE_COUNT.length;
      const count = numberIn(text, countStart, rankStart - BEFORE_RANK.length);
      const rank = numberIn(text, rankStart, at - 1);
      if (count > mostCount || count > Number.MAX_SAFE_INTEGER || rank < start || rank >= end) return null;
      if (codeEnd - codeStart > APGCODE.longest || !list.#mayGoOnWith(codeStart)) return null;
      list.#push(codeStart, codeEnd, count, rank);
      if (at === to) return list;
      if (text.charCodeAt(at) !== COMMA) return null;
    }
  }

  codeAt(place: number): string {
    return this.text.slice(this.starts[place], this.ends[place]);
  }

  at(place: number): Found {
    return { code: this.codeAt(place), count: this.counts[place]!, rank: this.ranks[place]! };
  }

  toJSON(): Found[] {
    return Array.from({ length: this.length }, (_, place) => this.at(place));
  }

  /** Each prefix, such as `xp13_` or `xs8_`, with the places of the codes that have it. */
  *prefixes(): Generator<[prefix: string, first: number, end: number]> {
    for (let first = 0, end; first < this.length; first = end) {
      const prefix = `${this.codeAt(first).split('_')[0]}_`;
      end = this.length;
      for (let inside = first; end - inside > 1; ) {
        const middle: number = (inside + end) >> 1;
        if (this.text.startsWith(prefix, this.starts[middle])) inside = middle;
        else end = middle;
      }
      yield [prefix, first, end];
    }
  }

  #push(start: number, end: number, count: number, rank: number): void {
    const place = this.length++;
    this.starts[place] = start;
    this.ends[place] = end;
    this.hashes[place] = hashOf(this.text, start, end);
    this.counts[place] = count;
    this.ranks[place] = rank;
  }

  /** The quote that ends a code sorts before all of a code's characters. */
  #mayGoOnWith(start: number): boolean {
    if (this.length === 0) return true;
    const { text } = this;
    const end = this.ends[this.length - 1]!;
    for (let last = this.starts[this.length - 1]!, at = start; last <= end; last++, at++) {
      const lead = text.charCodeAt(at) - text.charCodeAt(last);
      if (lead !== 0) return lead > 0;
    }
    return false;
  }
}

function digitsBefore(text: string, end: number): number {
  let start = end;
  while (text.charCodeAt(start - 1) !== COLON) start--;
  return start;
}

function numberIn(text: string, start: number, end: number): number {
  let number = 0;
  for (let at = start; at < end; at++) number = 10 * number + (text.charCodeAt(at) - ZERO);
  return number;
}
