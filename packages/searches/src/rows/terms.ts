// What both the engine and the coordinator go by. No schema is here, so a pool thread need not load zod.
import { parseRule, speedLimitReason, type StripQuestion, type Velocity } from '@knightlife/core';
import type { FrontSpec } from './spec.ts';
import type { FoundObject, PartialResult } from './unit.ts';

/** Without a `limit`, a search returns at most this many patterns. */
export const MOST_SHORTEST_PATTERNS = 100;

/** The front from which a search starts, unless it goes on from a pattern. */
export const EMPTY_FRONT = '';

export const DEEP_LAYERS = 32;

/** Partial results count as distinct if they differ within this many rows. */
export const BEGINNING_ROWS = 6;

/** An oscillator is a glider that stays where it is. */
export function velocityOf(spec: FrontSpec): Velocity {
  const { forward, sideways } = spec.kind === 'glider' ? spec : { forward: 0, sideways: 0 };
  return { forward, sideways, period: spec.period };
}

/** Whether the strip is not upright. An oscillator's then runs along its diagonal. */
export function isAlong(spec: FrontSpec): boolean {
  return spec.symmetry.startsWith('diagonal') || (spec.kind === 'glider' && spec.strip === 'along');
}

/** How many rows of a given pattern the search keeps; 0 if it has none. */
export function keptRowsOf(spec: FrontSpec): number {
  return spec.kind === 'glider' && spec.from !== undefined ? (spec.keep ?? 1) : 0;
}

/** The strip as the independent checker takes it. */
export function questionOf(spec: FrontSpec): StripQuestion {
  const { width, symmetry } = spec;
  return { rule: parseRule(spec.rule), velocity: velocityOf(spec), width, symmetry, isAlong: isAlong(spec) };
}

/** By length, population and code. */
export function compareFound(a: FoundObject, b: FoundObject): number {
  return (
    a.length - b.length || a.population - b.population || Number(a.code > b.code) - Number(a.code < b.code)
  );
}

/** The first `most` objects, each at its least length. */
export function firstFound(objects: readonly FoundObject[], most: number): FoundObject[] {
  const codes = new Set<string>();
  return objects
    .toSorted(compareFound)
    .filter(({ code }) => !codes.has(code) && codes.add(code))
    .slice(0, most);
}

export function longerPartial(a: PartialResult | null, b: PartialResult | null): PartialResult | null {
  if (!a || !b) return a ?? b;
  return b.depth > a.depth || (b.depth === a.depth && b.rle < a.rle) ? b : a;
}

/** Why nothing has the spec's velocity at any width; null if something may. */
export function beyondSpeedLimit(spec: FrontSpec): string | null {
  return speedLimitReason(velocityOf(spec), parseRule(spec.rule));
}

/** A sample starts from about this many open fronts, since beginning one costs as much as a thousand nodes. */
export const MOST_SAMPLED_FRONTS = 2000;
