import { addResidues, EMPTY_RESIDUE } from '@knightlife/core';
import { ENGINE_VERSION } from '@knightlife/protocol';
import { flawInReactions } from '../reactions/replay.ts';
import type { SeedSpec } from './spec.ts';
import type { SeedResult, SeedTotals } from './unit.ts';

export const NO_SEEDS: SeedTotals = {
  seeds: 0,
  died: 0,
  byPeriod: {},
  moving: 0,
  unresolved: 0,
  lifespanSum: 0,
  longest: null,
  residue: EMPTY_RESIDUE,
};

function longer(a: SeedTotals['longest'], b: SeedTotals['longest']): SeedTotals['longest'] {
  if (!a || !b) return a ?? b;
  return (a.lifespan - b.lifespan || b.rank - a.rank) >= 0 ? a : b;
}

/** The order of adding changes nothing. */
export function addTotals(a: SeedTotals, b: SeedTotals): SeedTotals {
  const byPeriod = { ...a.byPeriod };
  for (const [period, seeds] of Object.entries(b.byPeriod))
    byPeriod[period] = (byPeriod[period] ?? 0) + seeds;
  return {
    seeds: a.seeds + b.seeds,
    died: a.died + b.died,
    byPeriod,
    moving: a.moving + b.moving,
    unresolved: a.unresolved + b.unresolved,
    lifespanSum: a.lifespanSum + b.lifespanSum,
    longest: longer(a.longest, b.longest),
    residue: addResidues(a.residue, b.residue),
  };
}

export function outcomesAddUp({ seeds, died, byPeriod, moving, unresolved }: SeedTotals): boolean {
  return Object.values(byPeriod).reduce((sum, count) => sum + count, died + moving + unresolved) === seeds;
}

/**
 * Engine versions agree on every seed's outcome, but a later one recognises more holdouts as guns and puffers, and
 * before version 3 none classed collisions.
 */
export function isRepeatable({ kind }: SeedSpec, { unresolved }: SeedTotals, engine: number): boolean {
  return (unresolved === 0 && kind !== 'collide') || engine === ENGINE_VERSION;
}

export function mostCountIn({ seeds }: SeedTotals, { maxPopulation }: SeedSpec): number {
  return seeds * maxPopulation;
}

/** What makes this impossible as the result of that range, if anything. */
export function flawIn(
  result: SeedResult,
  { start, end }: { start: number; end: number },
  spec: SeedSpec,
): string | null {
  const { seeds, unresolved, longest, objects, holdouts, reactions } = result;
  if (!outcomesAddUp(result)) return 'its outcomes do not add up to its seeds';
  if (seeds > end - start) return 'it has more seeds than ranks';
  if (holdouts.length !== unresolved) return 'it does not list each unresolved seed';
  if ((longest === null) !== (seeds === unresolved)) return 'its longest lifespan does not fit its seeds';
  // Also keeps the search's sums below 2^53, past which its tally could not be read again.
  const longestLifespan = longest?.lifespan ?? 0;
  if (longestLifespan > spec.maxGenerations || result.lifespanSum > seeds * longestLifespan) {
    return 'its lifespans are longer than its seeds can have';
  }
  if (objects.some(({ count }) => count > mostCountIn(result, spec))) {
    return 'it has more objects than its seeds can leave';
  }
  const isOutside = ({ rank }: { rank: number }): boolean => rank < start || rank >= end;
  if (objects.some(isOutside) || holdouts.some(isOutside) || (longest && isOutside(longest))) {
    return 'it names a seed outside the unit';
  }
  if (holdouts.some(({ rank }, i) => i > 0 && rank <= holdouts[i - 1]!.rank)) return 'it repeats a holdout';
  if (objects.some(({ code }, i) => i > 0 && code <= objects[i - 1]!.code))
    return 'its objects are out of order';
  if ((spec.kind === 'collide') !== (reactions !== undefined))
    return 'collisions have reactions, and nothing else has';
  if (reactions && reactions.reduce((sum, { count }) => sum + count, 0) > seeds)
    return 'it has more reactions than seeds';
  return flawInReactions(reactions ?? [], { start, end });
}
