import { type Pattern, type Rule, step } from '@knightlife/core';

const MOST_PHASES = 48;
const MOST_CELLS = 20_000;

/** The phases of an object, from the one given: all of them, or as many as are quick to make and to draw. */
export function phasesOf(cells: Pattern, rule: Rule, period: number): Pattern[] {
  const count = Math.min(period, MOST_PHASES, MOST_CELLS / cells.length);
  const phases = [cells];
  while (phases.length + 1 <= count) phases.push(step(phases.at(-1)!, rule));
  return phases;
}
