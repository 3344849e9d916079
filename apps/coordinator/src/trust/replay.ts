import { setImmediate as nextTurn } from 'node:timers/promises';
import { decodeApgcode, hasFullPeriodCell, parseRule, type Rule, replayObject } from '@knightlife/core';
import type { Ledger, ReplayedObject } from '@knightlife/ledger';

const MOST_REMEMBERED = 50_000;
const TURN_MS = 10;

export function replayed(code: string, rule: Rule): ReplayedObject {
  const object = replayObject(code, rule);
  const isFull = object.kind !== 'oscillator' || hasFullPeriodCell(decodeApgcode(code), rule, object.period);
  return { ...object, fullPeriod: Number(isFull) };
}

/** The gate to the catalogue: a code is either in it already, or is run on the reference stepper here. */
export class Replayer {
  readonly #remembered = new Map<string, Map<string, ReplayedObject>>();

  constructor(private readonly ledger: Ledger) {}

  /** Throws an `InputError` at the first code that is not an object of the rule. */
  async replay(
    rule: string,
    codes: readonly string[],
  ): Promise<{ objects: ReplayedObject[]; replays: number }> {
    const memory = this.#memoryOf(rule);
    const unfamiliar = codes.filter((code) => !memory.has(code));
    let replays = 0;
    if (unfamiliar.length > 0) {
      for (const object of this.ledger.catalogue.known(rule, unfamiliar)) memory.set(object.code, object);
      const parsed = parseRule(rule);
      let turnStart = performance.now();
      for (const code of unfamiliar) {
        if (memory.has(code)) continue;
        memory.set(code, replayed(code, parsed));
        replays++;
        if (performance.now() - turnStart < TURN_MS) continue;
        await nextTurn();
        turnStart = performance.now();
      }
    }
    return { objects: codes.map((code) => memory.get(code)!), replays };
  }

  #memoryOf(rule: string): Map<string, ReplayedObject> {
    const size = [...this.#remembered.values()].reduce((sum, memory) => sum + memory.size, 0);
    if (size > MOST_REMEMBERED) this.#remembered.clear();
    if (!this.#remembered.has(rule)) this.#remembered.set(rule, new Map());
    return this.#remembered.get(rule)!;
  }
}
