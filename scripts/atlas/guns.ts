import { counted, figure, KNIGHT_LIFE, natureOf, replayObject } from '@knightlife/core';
import type { SeedRecord } from '../../packages/atlas/src/search-list.ts';
import { commandOf, type Contents, picture, withManifest } from './contents.ts';
import { withoutRetries } from './holdouts.ts';
import { link, listed, sentences, table } from './markdown.ts';

const KINDS: Record<SeedRecord['spec']['kind'], string> = {
  box: 'every seed of a box',
  cells: 'connected sets of cells',
  soup: 'random soups',
  collide: 'collisions',
  pair: 'pairs of oscillators',
  mutate: 'mutants of known objects',
  file: 'listed seeds',
};

function sum(searches: readonly SeedRecord[], field: 'seeds' | 'holdouts' | 'guns' | 'puffers'): number {
  return searches.reduce((total, search) => total + search[field], 0);
}

export function gunAnswer(contents: Contents): string {
  const searches = withoutRetries(contents);
  const guns = sum(contents.seedSearches, 'guns');
  return sentences(
    guns > 0 ? 'Yes.' : 'We found none, and the question stays open.',
    `Of ${counted(sum(searches, 'seeds'), 'seed')} run, ${guns > 0 ? figure(guns) : 'none'} became a gun.`,
    'Some [parts of one](#the-road-to-a-gun) exist.',
  );
}

export function gunSearches(contents: Contents): string {
  const rows = Object.entries(KINDS).flatMap(([kind, name]) => {
    const searches = withoutRetries(contents).filter(({ spec }) => spec.kind === kind);
    const sums = (['seeds', 'holdouts', 'guns', 'puffers'] as const).map((field) => sum(searches, field));
    return searches.length > 0 ? [[name, ...[searches.length, ...sums].map(figure)]] : [];
  });
  return table(['what was run', '>searches', '>seeds', '>holdouts', '>guns', '>puffers'], rows);
}

export function growthTable(contents: Contents): string {
  const rows = contents.growth.map((exhibit) => {
    const { kind, period, emits } = exhibit.facts;
    return [
      link(`period ${period} ${kind}`, exhibit.path),
      figure(exhibit.cells.length),
      listed(emits.split(' ').map(nameOf)),
      picture(contents, exhibit),
      commandOf(exhibit),
    ];
  });
  if (rows.length === 0) return 'None has been recognised.';
  return table(['becomes', '>cells in the seed', 'which leaves', 'some way on', 'to find it again'], rows);
}

export function nameOf(code: string): string {
  const object = replayObject(code, KNIGHT_LIFE);
  return `${object.population}-cell ${natureOf(object)}${object.kind === 'glider' ? '' : ` \`${code}\``}`;
}

function targetsOf(codes: string): string {
  const { length } = codes.split(',');
  return length > 1 ? `each of ${length} objects` : nameOf(codes);
}

function collisionRow(contents: Contents, search: SeedRecord): string[][] {
  const { spec, state, seeds, died, moving, holdouts, guns, puffers, lifespan, velocities } = search;
  if (spec.kind !== 'collide') return [];
  const run =
    state === 'done' ? withManifest(contents, search, figure(seeds)) : `${figure(seeds)} (unfinished)`;
  const growing = guns + puffers;
  const outcomes = [died, seeds - died - moving - holdouts, moving, growing, holdouts - growing].map(figure);
  return [
    [
      nameOf(spec.a),
      [targetsOf(spec.b), ...(spec.third ? [nameOf(spec.third)] : [])].join(', and then '),
      run,
      ...outcomes,
      listed(velocities) || 'none',
      String(lifespan ?? ''),
    ],
  ];
}

export function collisionTable(contents: Contents): string {
  const rows = contents.seedSearches.flatMap((search) => collisionRow(contents, search));
  if (rows.length === 0) return 'No collisions have been run.';
  const outcomes = ['>nothing left', '>only debris', '>a glider leaves', '>a puffer or gun', '>no verdict'];
  return table(['glider', 'meets', '>collisions', ...outcomes, 'velocities leaving', '>longest life'], rows);
}
