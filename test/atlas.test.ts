import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { manifestPath, offerOfAtlas } from '@knightlife/atlas';
import {
  advance,
  apgcodeOf,
  boundingBox,
  contains,
  DEFAULT_LIMITS,
  findGrowth,
  findMotion,
  hasFullPeriodCell,
  KNIGHT_LIFE,
  replayObject,
  seedSpace,
  settle,
} from '@knightlife/core';
import { Ledger } from '@knightlife/ledger';
import { verifyManifest } from '@knightlife/runtime';
import { labelOfRow } from '@knightlife/searches/rows/wording.ts';
import { expect, test } from 'vitest';
import { readManifest } from '../apps/cli/src/files/manifest-file.ts';
import { readContents } from '../scripts/atlas/contents.ts';
import { pagesOf } from '../scripts/atlas/page.ts';
import { inCheckout } from '../scripts/checkout.mjs';
import { commandWith } from './cli.fixture.ts';
import { inProcessCluster } from './support/in-process.ts';
import { tempFolder } from './support/index.ts';

const ATLAS = inCheckout('docs/atlas');
const {
  folder,
  gliders,
  oscillators,
  longest,
  growth,
  reactions,
  seedSearches,
  frontSearches,
  rangeSearches,
  hunts,
} = readContents(ATLAS);
const searches = [...seedSearches, ...frontSearches, ...rangeSearches, ...hunts];
const pages = pagesOf(ATLAS);

test.each([...gliders, ...oscillators])('$path is the object that it says', ({ path, cells, facts }) => {
  const { code, period, dx, dy, population } = facts;
  const motion = findMotion(cells, KNIGHT_LIFE, period);
  expect(motion).toEqual({ period, dx, dy });
  expect(apgcodeOf(cells, KNIGHT_LIFE, motion)).toBe(code);
  expect(replayObject(code, KNIGHT_LIFE)).toMatchObject({ period, population });
  expect(advance(cells, KNIGHT_LIFE, period)).toHaveLength(population);

  const [sideways, forward] = [Math.abs(dx), Math.abs(dy)].sort((a, b) => a - b);
  expect(path).toBe(
    forward > 0 ? `gliders/${forward}-${sideways}c${period}.rle` : `oscillators/p${period}.rle`,
  );
  expect(forward > 0 || hasFullPeriodCell(cells, KNIGHT_LIFE, period)).toBe(true);
  expect(searches.map(({ id }) => id)).toContain(facts.search);
  expect(facts.command).toContain('knightlife search ');
});

test.each(longest)('$path fits its box and lives as long as it says', ({ path, cells, facts }) => {
  const { spec, state, holdouts } = seedSearches.find(({ id }) => id === facts.search);
  const { width, height } = boundingBox(cells);
  const symmetry = spec.symmetry === 'C1' ? '' : `_${spec.symmetry}`;
  expect(path).toBe(`longest/${spec.width}x${spec.height}${symmetry}.rle`);
  expect(Math.max(width, height)).toBeLessThanOrEqual(spec.width);
  expect(Math.min(width, height)).toBeLessThanOrEqual(spec.height);
  expect(settle(cells, KNIGHT_LIFE, DEFAULT_LIMITS)).toMatchObject({ lifespan: facts.lifespan });
  expect(facts.standing).toBe(state === 'done' && holdouts === 0 ? 'proved' : 'best known');
});

test.each(growth)('$path grows as it says', ({ cells, facts: { kind, period, emits } }) => {
  const limits = { ...DEFAULT_LIMITS, maxGenerations: 700 };
  expect(findGrowth(cells, KNIGHT_LIFE, limits)).toEqual({ kind, period, emits: emits.split(' ') });
});

test.each(reactions)('$path leaves what it says', ({ path, cells, facts }) => {
  const { lifespan, objects } = settle(cells, KNIGHT_LIFE, DEFAULT_LIMITS);
  expect(lifespan).toBe(facts.generations);
  expect(objects.flatMap(({ code, count }) => Array(count).fill(code)).join(' ')).toBe(facts.outputs);
  expect(path).toMatch(`reactions/${facts.class}_`);
  expect(searches.map(({ id }) => id)).toContain(facts.search);
  const isStill = !/x[pq]/.test(facts.outputs);
  if (facts.class === 'eater' && isStill)
    expect(contains(cells, advance(cells, lifespan, KNIGHT_LIFE))).toBe(true);
});

test('two collisions of the (6,0)c/9 glider stretch a wick, as the page says', () => {
  const { spec, id } = seedSearches.find(({ id }) => id === 'fcd494386550');
  const { holdouts } = folder.read(manifestPath({ id, spec }), JSON.parse);
  const wicks = holdouts.filter(({ reason }) => reason === 'generations');
  expect(wicks).toHaveLength(2);
  for (const { rank } of wicks) {
    const grown = advance(seedSpace(spec).seedAt(rank), 450, KNIGHT_LIFE);
    const longer = advance(grown, 90, KNIGHT_LIFE);
    expect(longer.length - grown.length).toBe(40);
    const [before, after] = [grown, longer].map(boundingBox);
    expect(after.width + after.height - before.width - before.height).toBe(60);
  }
});

test('there is an eater', () => {
  expect(reactions.map(({ facts }) => facts.class)).toContain('eater');
});

test.each(folder.list('manifests'))('%s verifies, and agrees with the list of searches', async (path) => {
  const manifest = await readManifest(join(ATLAS, path));
  expect((await verifyManifest(manifest, 0, null)).filter(({ passed }) => !passed)).toEqual([]);
  const { id, spec, totals, verdict } = manifest;
  const result = totals ? { seeds: totals.seeds, residue: totals.residue } : { verdict };
  expect(searches.find((search) => search.id === id)).toMatchObject({ spec, ...result });
  expect(basename(path)).toMatch(new RegExp(`^${spec.kind}-${id}.json(.gz)?$`));
});

test.each(Object.keys(pages))('%s is what "npm run atlas" makes of the files', (name) => {
  expect(readFileSync(join(ATLAS, name), 'utf8')).toBe(pages[name]);
});

test('every file that a page links to within the atlas is there', () => {
  const targets = [
    ...Object.values(pages)
      .join()
      .matchAll(/\]\((?!\.\.|#|https:)([^)#]+)/g),
  ].map(([, target]) => target);
  expect(targets).toContain(gliders[0].path);
  expect(targets.filter((target) => !existsSync(join(ATLAS, target)))).toEqual([]);
});

test('the folder is under 10 MB', () => {
  const sizes = readdirSync(ATLAS, { recursive: true }).map((name) => statSync(join(ATLAS, name)).size);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(10_000_000);
});

test('after import --atlas, the catalogue, the frontier and the records are those of the page', async () => {
  const data = tempFolder();
  const imported = await commandWith('--data', data).json('import --atlas');
  const codes = [...gliders, ...oscillators].map(({ facts }) => facts.code);
  expect(imported.map(({ code }) => code)).toEqual(expect.arrayContaining(codes));
  const { api } = inProcessCluster({ ledger: Ledger.read(data), isLasting: false });

  const shown = pages['frontier.md'].match(/^\| \(.*/gm).map((line) =>
    line
      .split('|')
      .toSpliced(5, 2)
      .join('|')
      .replace(/ \(\d+ \w+\)|\*| widths/g, ''),
  );
  const rows = await api.frontier({});
  const lineOf = (row) =>
    `| ${[row.velocity, labelOfRow(row), row.widestNone, row.assurance, row.undecided.join(', '), row.narrowestFound].join(' | ')} |`;
  expect(shown).toHaveLength(rows.length);
  expect(new Set(shown)).toEqual(new Set(rows.map(lineOf)));
  expect(
    rows.filter(
      ({ imported, contradiction, widestNone }) =>
        contradiction || (widestNone !== null && !imported.includes('none')),
    ),
  ).toEqual([]);

  const records = [...(await api.periods({})), ...rows.flatMap(({ smallest }) => smallest ?? [])];
  for (const { facts } of [...gliders, ...oscillators]) {
    const { foundBy } = records.find(({ code }) => code === facts.code);
    expect(foundBy).toMatchObject({ search: facts.search, imported: 'the atlas' });
  }
  expect((await api.reactions({ limit: 1000 })).items).toMatchObject(
    reactions.map(({ facts }) => ({ class: facts.class, search: facts.search, imported: 'the atlas' })),
  );
  const lifespans = await api.lifespans({});
  for (const { facts } of longest) {
    const { lifespan, proved } = lifespans.find(({ search }) => search === facts.search);
    expect([lifespan, proved]).toEqual([facts.lifespan, facts.standing === 'proved']);
  }
});

test('a reaction is imported once, and only if it leaves what it says', async () => {
  const { api } = inProcessCluster();
  const [reaction] = offerOfAtlas(folder, 'here', true).reactions;
  const wrong = { ...reaction, outputs: [{ code: 'xs4_1428', count: 9 }] };
  await expect(api.importReactions({ reactions: [reaction, wrong] })).rejects.toThrow(/does not leave/);
  expect(await api.importReactions({ reactions: [reaction, reaction] })).toEqual([
    { isNew: true },
    { isNew: false },
  ]);
});

test('the README gives the size of the glider that it shows', () => {
  const readme = readFileSync(inCheckout('README.md'), 'utf8');
  const [, picture, inPicture] = readme.match(/<img src="docs\/atlas\/(.*)\.gif" alt="A (\d+)-cell/);
  const [, inText] = readme.match(/This one has (\d+) cells/);
  const { population } = gliders.find(({ path }) => path === `${picture}.rle`).facts;
  expect([inPicture, inText].map(Number)).toEqual([population, population]);
});
