import type { Limits } from '../limits.ts';
import { isMoving } from '../objects/motion.ts';
import { commonPeriod } from '../objects/periods.ts';
import type { Pattern } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { History } from './history.ts';
import { findRhythm } from './rhythm.ts';
import { type Fate, fateOf } from './settle.ts';
import { SourceSearch } from './sources.ts';
import { type OpenUniverse, openReferenceUniverse } from './universe.ts';

/** A gun stays put and a puffer moves. `emits` holds the codes of what they send out or leave, in order. */
export interface Growth {
  kind: 'gun' | 'puffer';
  period: number;
  emits: string[];
}

/** The fewest generations that must repeat the rise in population of one beat before. */
const LEAST_REPEATS = 32;
/** So that a short run does not starve the look that follows it. In live cells, summed over generations. */
const LEAST_BUDGET = 10_000_000;

/** `settle` and `findGrowth` from one run. */
export function settleWithGrowth(
  seed: Pattern,
  rule: Rule,
  limits: Limits,
  open: OpenUniverse = openReferenceUniverse,
): { fate: Fate; growth: Growth | null } {
  const history = new History(seed, rule, open);
  const fate = fateOf(history, limits);
  return { fate, growth: fate.outcome === 'unresolved' ? growthOf(history, open) : null };
}

/** Whether a seed that the limits leave unresolved has by then become a gun or a puffer. */
export function findGrowth(seed: Pattern, rule: Rule, limits: Limits, open?: OpenUniverse): Growth | null {
  return settleWithGrowth(seed, rule, limits, open).growth;
}

/** Chaos is turned away by its populations alone; only steady growth earns a look at the cells. */
function growthOf(history: History, open: OpenUniverse): Growth | null {
  const { populations, population, generation, rule } = history;
  const rises = populations.slice(1).map((next, before) => next - populations[before]!);
  const beat = findRhythm(rises, (period) => Math.max(period, LEAST_REPEATS))?.period;
  if (!beat || population <= populations[generation - beat]!) return null;

  const spent = populations.reduce((sum, cells) => sum + cells);
  const sources = new SourceSearch(
    history.cells(),
    rule,
    open,
    beat,
    Math.max(spent, LEAST_BUDGET),
  ).findAll();
  if (sources.length === 0) return null;
  return {
    kind: sources.every(isMoving) ? 'puffer' : 'gun',
    period: commonPeriod(sources),
    emits: [...new Set(sources.flatMap(({ emits }) => emits))].sort(),
  };
}
