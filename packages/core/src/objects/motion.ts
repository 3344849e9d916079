import { displacement, type Pattern } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { step } from '../step.ts';
import { divisorsOf } from './periods.ts';

/** After `period` generations the pattern is back, `dx` cells right and `dy` cells down. */
export interface Motion {
  readonly period: number;
  readonly dx: number;
  readonly dy: number;
}

/** A periodic pattern in full: `phases` holds generations 0 to period - 1, in place. */
export interface Cycle extends Motion {
  readonly phases: readonly Pattern[];
}

/** The least period after which this very pattern is back, perhaps moved. */
export function findMotion(pattern: Pattern, rule: Rule, maxPeriod: number): Motion | null {
  return findMotionWhile(pattern, rule, (_, generation) => generation < maxPeriod);
}

/** As `findMotion`, but asks before each step whether the phase reached is worth stepping. */
export function findMotionWhile(
  pattern: Pattern,
  rule: Rule,
  goOn: (phase: Pattern, generation: number) => boolean,
): Motion | null {
  let phase = pattern;
  let landmark = pattern;
  for (let period = 1; goOn(phase, period - 1); period++) {
    phase = step(phase, rule);
    const moved = displacement(pattern, phase);
    if (moved) return { period, dx: moved.dx, dy: moved.dy };
    // Brent's method: a later phase that recurs first means a cycle that leaves the pattern out.
    if (displacement(landmark, phase)) return null;
    if ((period & (period - 1)) === 0) landmark = phase;
  }
  return null;
}

export function cycleOf(pattern: Pattern, rule: Rule, { period, dx, dy }: Motion): Cycle {
  const phases = [pattern];
  while (phases.length < period) phases.push(step(phases.at(-1)!, rule));
  return { period, dx, dy, phases };
}

/** The same cycle under its least period. */
export function shortestCycle(cycle: Cycle): Cycle {
  const { phases } = cycle;
  for (let period = 1; period * 2 <= cycle.period; period++) {
    const moved = cycle.period % period === 0 && displacement(phases[0]!, phases[period]!);
    if (moved) return { period, ...moved, phases: phases.slice(0, period) };
  }
  return cycle;
}

export function isMoving({ dx, dy }: Motion): boolean {
  return dx !== 0 || dy !== 0;
}

/** Whether some cell of an oscillator needs the whole period, as none does in a period 2 beside a period 3. */
export function hasFullPeriodCell(pattern: Pattern, rule: Rule, period: number): boolean {
  const liveAt = new Map<string, Set<number>>();
  cycleOf(pattern, rule, { period, dx: 0, dy: 0 }).phases.forEach((phase, generation) => {
    for (const cell of phase)
      liveAt.set(cell.join(), (liveAt.get(cell.join()) ?? new Set<number>()).add(generation));
  });
  const shorter = divisorsOf(period).slice(0, -1);
  const repeatsAfter = (live: Set<number>, shift: number): boolean =>
    [...live].every((generation) => live.has((generation + shift) % period));
  return [...liveAt.values()].some((live) => !shorter.some((shift) => repeatsAfter(live, shift)));
}
