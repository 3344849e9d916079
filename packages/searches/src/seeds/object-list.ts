import { APGCODE } from '@knightlife/protocol';
import { hashOf, hashWith } from '../code-table.ts';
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
const [ZERO, QUOTE, COMMA, BRACE] = ['0', '"', ',', '}'].map((character) => character.charCodeAt(0)) as [
  number,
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
    for (const { code, count, rank } of objects)
      list.#push(end, (end += code.length), hashOf(code, 0, code.length), count, rank);
    return list;
  }

  /**
   * Reads the items of a JSON array, which lie from `from` to `to`. Null unless they are what the schema and `flawIn`
   * accept, spelt as `JSON.stringify` spells them.
   */
  static scan(text: string, from: number, to: number, { start, end, mostCount }: Bounds): ObjectList | null {
    const list = new ObjectList(text, Math.ceil((to - from) / SHORTEST_ENTRY));
    for (let at = from, lastCode = from; ; at++) {
      ENTRY.lastIndex = at;
      if (!ENTRY.test(text) || ENTRY.lastIndex > to) return null;
      const codeStart = (at += BEFORE_CODE.length);
      let hash = 0;
      // How it compares with the last code, whose closing quote sorts before all of a code's characters.
      let lead = list.length === 0 ? 1 : 0;
      for (let character; (character = text.charCodeAt(at)) !== QUOTE; at++) {
        hash = hashWith(hash, character);
        if (lead === 0) lead = character - text.charCodeAt(lastCode++);
      }
      const codeEnd = at;
      let count = 0;
      at += BEFORE_COUNT.length;
      for (let digit; (digit = text.charCodeAt(at)) !== COMMA; at++) count = 10 * count + (digit - ZERO);
      let rank = 0;
      at += BEFORE_RANK.length;
      for (let digit; (digit = text.charCodeAt(at++)) !== BRACE; ) rank = 10 * rank + (digit - ZERO);

      if (count > mostCount || count > Number.MAX_SAFE_INTEGER || rank < start || rank >= end) return null;
      if (codeEnd - codeStart > APGCODE.longest || lead <= 0) return null;
      list.#push((lastCode = codeStart), codeEnd, hash, count, rank);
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

  #push(start: number, end: number, hash: number, count: number, rank: number): void {
    const place = this.length++;
    this.starts[place] = start;
    this.ends[place] = end;
    this.hashes[place] = hash;
    this.counts[place] = count;
    this.ranks[place] = rank;
  }
}
