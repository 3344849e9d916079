// Going on from a pattern.
import { readdirSync, readFileSync } from 'node:fs';
import {
  advance,
  boundingBox,
  checkClaim,
  ORIENTATIONS,
  orient,
  parse,
  parseRule,
  readRle,
  writeRle,
} from '@knightlife/core';
import { firstFrontsOf, normaliseFronts } from '@knightlife/searches/rows/beginning.ts';
import { checkFrontManifest } from '@knightlife/searches/rows/check.ts';
import { claimsOf } from '@knightlife/searches/rows/claims.ts';
import { runFrontUnit } from '@knightlife/searches/rows/engine/run-front-unit.ts';
import { frontSpec } from '@knightlife/searches/rows/spec.ts';
import { expect, test } from 'vitest';
import { inCheckout } from '../../scripts/checkout.mjs';
import { onNewLedger } from '../cli.fixture.ts';
import { frontHalfOf, HALVES } from './halves.fixture.ts';
import { frontSearch, glider, runSearch } from './search.fixture.ts';
import { everyPattern, listOf } from './shapes.fixture.ts';

const KNIGHT = parseRule('knight');
const normalised = (request) => normaliseFronts(frontSpec.parse(request)).spec;

/** A glider of the atlas, turned to travel up. */
function atlasGlider(name, request) {
  const { cells } = parse(readFileSync(inCheckout(`docs/atlas/gliders/${name}.rle`), 'utf8'), name);
  return readRle(normalised({ ...request, from: writeRle(cells, KNIGHT) }).from);
}

const frontHalf = (cells) => cells.filter(([, y]) => y < boundingBox(cells).height / 2);

test('every glider of the atlas has its half in the benchmark', () => {
  const files = readdirSync(inCheckout('docs/atlas/gliders')).filter((file) => file.endsWith('.rle'));
  expect(new Set(Object.keys(HALVES).map((name) => `${name}.rle`))).toEqual(new Set(files));
});

test.each(Object.entries(HALVES).filter(([, { isQuick }]) => isQuick))(
  'the front half of %s is completed',
  (name, { velocity, width, symmetry, keep }) => {
    const from = writeRle(orient(frontHalfOf(name), ORIENTATIONS[1]), KNIGHT);
    const search = frontSearch(glider(velocity, width, { symmetry, keep, from }));
    while (search.plan.summary().verdict !== 'found' && search.step() !== null);
    expect(search.plan.summary().verdict).toBe('found');
  },
);

test('a glider gives one search however it is turned, and is completed from any phase, in either strip', () => {
  const request = glider('(2,1)c/3', 11);
  const cells = atlasGlider('2-1c3', request);
  const turned = ORIENTATIONS.map((way) =>
    normalised({ ...request, from: writeRle(orient(cells, way), KNIGHT) }),
  );
  expect(new Set(turned.map((spec) => JSON.stringify(spec))).size).toBe(1);
  for (const phase of [0, 1, 2]) {
    const from = writeRle(advance(cells, phase), KNIGHT);
    for (const more of [{}, { strip: 'along', width: 30, keep: 10 }].slice(0, phase === 0 ? 2 : 1))
      expect(
        runSearch({ ...request, ...more, from, maxCells: 37 }).patterns.map(({ population }) => population),
      ).toContain(37);
  }
});

test.each([
  glider('c', 4, { rule: 'B2/S', maxLength: 3 }),
  glider('c', 6, { rule: 'B2/S', symmetry: 'mirror', maxLength: 4 }),
])('just the patterns that begin alike are listed, of all that brute force finds in %j', (request) => {
  const spec = frontSpec.parse({ ...request, limit: 1000 });
  const all = everyPattern(spec).filter(({ generations }) => generations[0][0][1] === 0);
  const keep = 2;
  const beginningsOf = ({ generations: [cells] }) =>
    [ORIENTATIONS[0], ORIENTATIONS[4]].map((way) =>
      writeRle(
        orient(
          cells.filter(([, y]) => y < keep),
          way,
        ),
        KNIGHT,
      ),
    );
  expect(listOf(all).length).toBeGreaterThan(1);
  for (const given of all.slice(0, 8)) {
    const alike = all.filter((other) => beginningsOf(other).includes(beginningsOf(given)[0]));
    const { codes } = runSearch({ ...spec, from: writeRle(given.generations[0], KNIGHT), keep });
    expect(codes).toEqual(listOf(alike).map(({ code }) => code));
  }
});

test('a none from a partial result is checked, and cannot pass for that of the whole strip', async () => {
  const from = runSearch(glider('(2,1)c/3', 8, { maxLength: 6 })).partial;
  const search = frontSearch(glider('(2,1)c/3', 8, { from, keep: 2 }), { unitSize: 100 });
  expect(search.finish().verdict).toBe('none');
  const manifest = await search.manifest();
  const failed = (spec) =>
    checkFrontManifest({ ...manifest, spec })
      .filter(({ passed }) => !passed)
      .map(({ name }) => name);
  expect(failed(manifest.spec)).toEqual([]);
  expect(new Set(claimsOf(manifest).map(({ claim }) => checkClaim(claim).outcome))).toEqual(
    new Set(['holds']),
  );
  expect(failed(frontSpec.parse(glider('(2,1)c/3', 8)))).toContain('fronts');
});

test('the command goes on from a file, says what its none is about, and leaves the frontier alone', async () => {
  const knightlife = onNewLedger();
  const line = `search glider --velocity (2,1)c/3 --from ${inCheckout('docs/atlas/gliders/2-1c3.rle')}`;
  const { stdout } = await knightlife.run(`${line} --width 9 --keep 4 --max-cells 36`);
  expect(stdout).toMatch(
    /none: no .* of at most 36 cells beginning with the 4 given rows .* nothing of other fronts/,
  );
  expect(await knightlife.json('frontier')).toEqual([]);
});

test.each([
  [glider('c/2', 20), /from: no side of this pattern moves at \(1,0\)c\/2/],
  [glider('(2,1)c/3', 6), /width: .*the next width that holds them is 11/],
  [glider('(2,1)c/3', 11, { keep: 40 }), /keep: only the first \d+ rows/],
])('the (2,1)c/3 glider is refused for %j', (request, cause) => {
  const from = writeRle(atlasGlider('2-1c3', glider('(2,1)c/3', 11)), KNIGHT);
  expect(() => normalised({ ...request, from })).toThrow(cause);
});

test('a front with debris behind it needs a number of rows to keep', () => {
  const request = glider('(2,1)c/3', 11);
  const from = writeRle([...frontHalf(atlasGlider('2-1c3', request)), [0, 40]], KNIGHT);
  expect(() => normalised({ ...request, from })).toThrow(/say how many to keep/);
  expect(normalised({ ...request, from, keep: 4 }).keep).toBe(4);
});

test('under a bound on cells, a front that meets a state later but more cheaply is no repeat', () => {
  const request = glider('(2,1)c/3', 11);
  const from = writeRle(atlasGlider('2-1c3', request), KNIGHT);
  const firstRows = (keep) => firstFrontsOf(normalised({ ...request, from, keep }))[0].rows;
  const blank = (layers) => Array(3 * layers).fill(0);
  // The same front twice: behind most of another glider, which has spent cells, and further back behind nothing.
  const fronts = [[firstRows(16), ...blank(4), firstRows(14)].join(), [...blank(26), firstRows(14)].join()];
  const spec = frontSpec.parse({ ...request, maxCells: 68 });
  const listing = { length: 46, slack: 0, scouted: 0 };
  const shortestFrom = (fronts) => runFrontUnit(spec, { fronts, budget: 1e6, listing }).shortest;
  expect([shortestFrom(fronts.slice(0, 1)), shortestFrom(fronts)]).toEqual([null, 20]);
});
