// Also the entry of the threads that replay in bulk.
import {
  decodeApgcode,
  hasFullPeriodCell,
  InputError,
  parseRule,
  type Rule,
  replayObject,
} from '@knightlife/core';
import { areAlike, type Facts, type ReplayedObject } from '@knightlife/ledger/replayed-object';

export function replayed(code: string, rule: Rule): ReplayedObject {
  const object = replayObject(code, rule);
  const { kind, period, dx, dy, population } = object;
  // Below 6 every period is a prime power, which some cell must have for the whole to have it.
  const isFull = kind !== 'oscillator' || period < 6 || hasFullPeriodCell(decodeApgcode(code), rule, period);
  return { code, kind, period, dx, dy, population, fullPeriod: Number(isFull) };
}

/** Objects come in order of code, so that long runs of them differ in nothing else. */
export type Alike = [objects: number, facts: Facts];

/** The objects up to the first code that is none. Text passes between threads far sooner than a list does. */
export default function replayAll({ rule, codes }: { rule: string; codes: string }): Alike[] {
  const [parsed, runs] = [parseRule(rule), [] as Alike[]];
  try {
    for (const code of codes.split(' ')) {
      const [object, last] = [replayed(code, parsed), runs.at(-1)];
      if (last && areAlike(last[1], object)) last[0]++;
      else runs.push([1, object]);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return runs;
}
