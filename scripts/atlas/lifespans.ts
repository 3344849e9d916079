import { basename } from 'node:path';
import { counted, figure } from '@knightlife/core';
import { type Contents, picture, withManifest } from './contents.ts';
import { link, listed, sentences, table } from './markdown.ts';
import { PUBLISHED_LIFESPANS } from './published.ts';

type Longest = Contents['longest'][number];

function boxOf({ path }: Longest): string {
  return basename(path, '.rle');
}

function claimOf(seed: Longest): string {
  return `${figure(seed.facts.lifespan)} generations in ${boxOf(seed).split('_')[0]} (${seed.facts.standing})`;
}

function isSymmetric(seed: Longest): boolean {
  return boxOf(seed).includes('_');
}

function byBox({ longest }: Contents): Longest[] {
  return longest
    .filter((seed) => !isSymmetric(seed))
    .sort((a, b) => boxOf(a).localeCompare(boxOf(b), 'en', { numeric: true }));
}

function bySymmetricLife({ longest }: Contents): Longest[] {
  return longest.filter(isSymmetric).sort((a, b) => b.facts.lifespan - a.facts.lifespan);
}

export function lifespanAnswer(contents: Contents): string {
  const seeds = byBox(contents);
  const [longest] = seeds.toSorted((a, b) => b.facts.lifespan - a.facts.lifespan);
  if (!longest) return 'No box has been searched.';
  const longer = seeds.filter((seed) => seed.facts.lifespan > (PUBLISHED_LIFESPANS[boxOf(seed)] ?? Infinity));
  const open = seeds.filter(
    (seed) => PUBLISHED_LIFESPANS[boxOf(seed)] === null && seed.facts.standing === 'proved',
  );
  const [symmetric] = bySymmetricLife(contents);
  return sentences(
    `The longest life without a symmetry is ${claimOf(longest)}.`,
    symmetric && `With one it is ${claimOf(symmetric)}.`,
    longer.length > 0 && `Longer than published: ${listed(longer.map(boxOf))}.`,
    open.length > 0 && `Left open in the published table, and settled here: ${listed(open.map(boxOf))}.`,
  );
}

/** The cells that end a row of either table: standing, seeds run and picture. */
function evidenceOf(contents: Contents, seed: Longest): string[] {
  const { standing } = seed.facts;
  const search = contents.seedSearches.find(({ id }) => id === seed.facts.search)!;
  const doubt = search.state === 'done' ? counted(search.holdouts, 'holdout') : 'the search is unfinished';
  return [
    standing === 'proved' ? standing : `${standing}: ${doubt}`,
    withManifest(contents, search, figure(search.seeds)),
    picture(contents, seed),
  ];
}

export function lifespanTable(contents: Contents): string {
  const rows = byBox(contents).map((seed) => {
    const { lifespan } = seed.facts;
    const published = PUBLISHED_LIFESPANS[boxOf(seed)];
    return [
      link(boxOf(seed), seed.path),
      lifespan > (published ?? 0) ? `**${figure(lifespan)}**` : figure(lifespan),
      published === null ? '?' : String(published ?? ''),
      ...evidenceOf(contents, seed),
    ];
  });
  return table(['box', '>lifespan', '>published', 'standing', '>seeds run', 'seed'], rows);
}

export function symmetricLifespans(contents: Contents): string {
  const rows = bySymmetricLife(contents).map((seed) => {
    const [box, ...symmetry] = boxOf(seed).split('_');
    return [
      link(box!, seed.path),
      `\`${symmetry.join('_')}\``,
      figure(seed.facts.lifespan),
      ...evidenceOf(contents, seed),
    ];
  });
  return table(['box', 'symmetry', '>lifespan', 'standing', '>seeds run', 'seed'], rows);
}
