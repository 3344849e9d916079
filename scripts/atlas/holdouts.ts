import { counted, figure } from '@knightlife/core';
import type { SeedRecord } from '../../packages/atlas/src/search-list.ts';
import type { Contents } from './contents.ts';
import { table } from './markdown.ts';

/** What has become of some holdouts. `growing` maps a population limit to how many passed it. */
interface Fates {
  settled: number;
  recognised: number;
  growing: Map<number, number>;
  undecided: number;
}

/** The searches that ran seeds of their own. */
export function withoutRetries({ seedSearches }: Contents): SeedRecord[] {
  return seedSearches.filter(({ retryOf }) => !retryOf);
}

/** The search that has taken this one's holdouts furthest: a finished retry, a retry of that, or else itself. */
function lastRunOf(search: SeedRecord, all: readonly SeedRecord[]): SeedRecord {
  const [retry] = all
    .filter(
      ({ retryOf, state, seeds }) => retryOf === search.id && state === 'done' && seeds === search.holdouts,
    )
    .sort(
      (a, b) => b.spec.maxPopulation - a.spec.maxPopulation || b.spec.maxGenerations - a.spec.maxGenerations,
    );
  return retry ? lastRunOf(retry, all) : search;
}

export function fatesOf(contents: Contents): Fates {
  const fates: Fates = { settled: 0, recognised: 0, growing: new Map(), undecided: 0 };
  for (const search of withoutRetries(contents)) {
    const { spec, holdouts, guns, puffers, growing = 0 } = lastRunOf(search, contents.seedSearches);
    fates.settled += search.holdouts - holdouts;
    fates.recognised += guns + puffers;
    if (growing > 0)
      fates.growing.set(spec.maxPopulation, growing + (fates.growing.get(spec.maxPopulation) ?? 0));
    fates.undecided += holdouts - guns - puffers - growing;
  }
  return fates;
}

export function holdoutTable(contents: Contents): string {
  const { settled, recognised, growing, undecided } = fatesOf(contents);
  const rows: [string, number][] = [
    ['settles under higher limits', settled],
    ['is a gun or a puffer', recognised],
    ...[...growing]
      .sort(([a], [b]) => b - a)
      .map(([limit, seeds]): [string, number] => [
        `grows past ${counted(limit, 'cell')} in some other way`,
        seeds,
      ]),
    ['has no verdict', undecided],
  ];
  return table(
    ['the holdout', '>seeds'],
    rows.map(([fate, seeds]) => [fate, figure(seeds)]),
  );
}
