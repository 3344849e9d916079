import { counted, figure, natureOf, share } from '@knightlife/core';
import type { SeedStatus } from '@knightlife/protocol';
import { growthInWords } from './growth.ts';
import { indented, type Section, table } from './layout.ts';
import { rleBody } from './patterns.ts';

/** A seed's period and its objects' periods are different things, so a row may have only one of the two. */
function outcomeTable(status: SeedStatus): string {
  const stationary = status.smallest.filter(({ kind }) => kind !== 'glider');
  const periods = new Set([...Object.keys(status.byPeriod).map(Number), ...stationary.map((o) => o.period)]);
  const row = (outcome: string, seeds: number): string[] => [
    outcome,
    figure(seeds),
    share(seeds / status.seeds),
  ];
  const periodRow = (period: number): string[] => {
    const smallest = stationary.find((entry) => entry.period === period);
    const object = smallest ? [counted(smallest.population, 'cell'), smallest.code] : [];
    return [...row(`period ${period}`, status.byPeriod[period] ?? 0), ...object];
  };
  return table(
    ['outcome', '>seeds', '>share', '>smallest', 'object'],
    [
      row('died', status.died),
      ...[...periods].sort((a, b) => a - b).map(periodRow),
      ...(status.moving > 0 ? [row('moving', status.moving)] : []),
      ...(status.unresolved > 0 ? [row('unresolved', status.unresolved)] : []),
      ['total', figure(status.seeds)],
    ],
  );
}

function gliderTable({ gliders }: SeedStatus): string {
  return table(
    ['travels', '>cells', '>count', 'code'],
    gliders.map((entry) => [natureOf(entry), figure(entry.population), figure(entry.count), entry.code]),
  );
}

export function seedSections(status: SeedStatus): Section[] {
  const growing = new Map(status.growing.map((growth) => [growthInWords(growth), growth.rle]));
  return [
    status.seeds > 0 && indented(outcomeTable(status)),
    status.gliders.length > 0 && indented(gliderTable(status)),
    ...[...growing].map(([words, rle]) => `A ${words}, from the seed\n${rle}`),
  ];
}

export function seedFacts({ objects, longest, residue }: SeedStatus): Record<string, Section> {
  return {
    objects: `${figure(objects)} distinct`,
    'longest life': longest && `${counted(longest.lifespan, 'generation')}, from ${rleBody(longest.rle)}`,
    residue,
  };
}
