import { parseRule, type Rule } from '@knightlife/core';
import { areAlike, type Facts, type ReplayedObject } from '@knightlife/ledger';
import { CodeTable } from '@knightlife/searches';
import { replayed } from './replay.ts';

/** One rule's objects that have been replayed, and wait to be catalogued. */
export class Replays {
  codes = new CodeTable();
  waiting = 0;
  readonly #rule: Rule;
  /** By the code's number; null once it has been taken. */
  #facts: (Facts | null)[] = [null];
  /** Nearly every object can share the facts of the one before. */
  #last: Facts | undefined;

  constructor(rule: string) {
    this.#rule = parseRule(rule);
  }

  has(code: string): boolean {
    return this.#facts[this.codes.find(code)] !== null;
  }

  replay(code: string): void {
    this.add(code, replayed(code, this.#rule));
  }

  add(code: string, facts: Facts): void {
    const number = this.codes.add(code);
    if (!this.#facts[number]) this.waiting++;
    this.#facts[number] = this.#last = this.#last && areAlike(this.#last, facts) ? this.#last : facts;
  }

  /** One that is not waiting is replayed now. */
  take(code: string): ReplayedObject {
    const number = this.codes.find(code);
    const facts = this.#facts[number];
    if (!facts) return replayed(code, this.#rule);
    this.#facts[number] = null;
    this.waiting--;
    const { kind, period, dx, dy, population, fullPeriod } = facts;
    return { code, kind, period, dx, dy, population, fullPeriod };
  }

  clear(): void {
    if (this.codes.size > 0) [this.codes, this.#facts, this.waiting] = [new CodeTable(), [null], 0];
  }
}
