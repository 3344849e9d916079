import { parseRule, type Rule } from '@knightlife/core';
import { areAlike, type Facts, type ReplayedObject } from '@knightlife/ledger';
import { CodeTable } from '@knightlife/searches';
import { replayed } from './replay.ts';

const FIRST_ROOM = 64;

/** One rule's objects that have been replayed, and wait to be catalogued. */
export class Replays {
  codes = new CodeTable();
  waiting = 0;
  readonly #rule: Rule;
  /** Nearly every object can share the facts of the one before. */
  #facts: (Facts | null)[] = [null];
  /** By the code's number, the place of its facts; 0 once it has been taken. The garbage collector skips it. */
  #places = new Uint32Array(FIRST_ROOM);

  constructor(rule: string) {
    this.#rule = parseRule(rule);
  }

  has(code: string): boolean {
    return this.#places[this.codes.find(code)] !== 0;
  }

  replay(code: string): void {
    this.add(code, replayed(code, this.#rule));
  }

  add(code: string, facts: Facts): void {
    const number = this.codes.add(code);
    if (number === this.#places.length) {
      const places = this.#places;
      (this.#places = new Uint32Array(2 * number)).set(places);
    }
    const last = this.#facts.at(-1);
    if (!last || !areAlike(last, facts)) this.#facts.push(facts);
    if (this.#places[number] === 0) this.waiting++;
    this.#places[number] = this.#facts.length - 1;
  }

  /** One that is not waiting is replayed now. */
  take(code: string): ReplayedObject {
    const number = this.codes.find(code);
    const facts = this.#facts[this.#places[number]!];
    if (!facts) return replayed(code, this.#rule);
    this.#places[number] = 0;
    this.waiting--;
    const { kind, period, dx, dy, population, fullPeriod } = facts;
    return { code, kind, period, dx, dy, population, fullPeriod };
  }

  clear(): void {
    if (this.codes.size === 0) return;
    [this.codes, this.#facts, this.waiting] = [new CodeTable(), [null], 0];
    this.#places = new Uint32Array(FIRST_ROOM);
  }
}
