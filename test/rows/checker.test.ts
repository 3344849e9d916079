import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { checkClaim, speedLimitReason } from '@knightlife/core';
import { checkFrontManifest } from '@knightlife/searches/rows/check.ts';
import { claimSchema, claimsOf } from '@knightlife/searches/rows/claims.ts';
import { frontSpec } from '@knightlife/searches/rows/spec.ts';
import { velocityOf } from '@knightlife/searches/rows/terms.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inCheckout } from '../../scripts/checkout.mjs';
import { upgradedFrom } from '../cli.fixture.ts';
import { anyVelocity, boxes, bruteForce, requestFor, rules } from './brute-force.fixture.ts';
import { frontSearch, glider, oscillator } from './search.fixture.ts';

const LIFE = { rule: 'B3/S23' };

/** The different outcomes among the claims on which the verdict rests. */
function outcomesOf(manifest) {
  return [...new Set(claimsOf(manifest).map(({ claim }) => checkClaim(claimSchema.parse(claim)).outcome))];
}

async function manifestOf(request, unitSize, tamper = (_result) => {}) {
  const search = frontSearch(request, { unitSize });
  while (search.step(tamper) !== null);
  search.finish();
  return search.manifest();
}

test('the checker accepts the list that brute force gives, and none that lacks a pattern', () => {
  let dropped = 0;
  const agrees = (rule, box, stranger, pick) => {
    const truth = bruteForce(rule, { ...box, maxPeriod: 4 });
    for (const name of new Set([...truth.keys(), stranger])) {
      const spec = frontSpec.safeParse(requestFor(rule, box, name)).data;
      if (!spec || speedLimitReason(velocityOf(spec), rule)) continue;
      const all = truth.get(name) ?? [];
      const unit = { scouted: 0, taken: [''], open: [], maxLength: box.length };
      const outcomeOf = (found) => {
        const listed = { shortest: all[0]?.length ?? null, found, most: 1000 };
        return checkClaim({ ...box, rule, velocity: velocityOf(spec), ...unit, listed }).outcome;
      };
      expect(outcomeOf(all), name).toBe('holds');
      if (all.length === 0) continue;
      expect(outcomeOf(all.toSpliced(pick % all.length, 1)), name).toBe('fails');
      dropped++;
    }
  };
  fc.assert(fc.property(rules, boxes, anyVelocity, fc.nat(), agrees), {
    seed: 3,
    numRuns: 20,
    endOnFailure: true,
  });
  expect(dropped).toBeGreaterThan(10);
});

test.each([
  ['none', glider('(2,1)c/3', 8), 1000],
  ['none', glider('(2,0)c/2', 21, { symmetry: 'glide' }), 300],
  ['none', oscillator(3, 3), null],
  ['undecided', glider('c', 22, { symmetry: 'mirror', maxLength: 12 }), 100],
  ['undecided', oscillator(3, 4, { maxLength: 5 }), null],
  ['found', glider('c/3', 12, { symmetry: 'mirror', ...LIFE }), 1000],
  ['found', oscillator(2, 4, { limit: 5 }), null],
])('every claim of an honest "%s" holds: %j', async (verdict, request, unitSize) => {
  const manifest = await manifestOf(request, unitSize);
  expect([manifest.verdict, outcomesOf(manifest)]).toEqual([verdict, ['holds']]);
});

test('a front that is dropped fails a claim just when that changes the answer', async () => {
  const request = glider('(2,0)c/4', 5, { maxLength: 6, ...LIFE });
  const { found } = await manifestOf(request, 10);
  const seen = new Set();
  for (const place of [0, -1, 99]) {
    const manifest = await manifestOf(request, 10, ({ open }) => open.splice(place, 1));
    const isRight = manifest.found.join() === found.join();
    expect(outcomesOf(manifest).includes('fails')).toBe(!isRight);
    seen.add(isRight);
  }
  expect(seen.size).toBe(2);
});

test('a pattern that is dropped fails a claim, and one that is said to be shorter fails to fit', async () => {
  const request = oscillator(2, 4, { limit: 5 });
  const [first] = (await manifestOf(request, null)).found;
  const drop = (result) => (result.found = result.found.filter(({ code }) => code !== first));
  expect(outcomesOf(await manifestOf(request, null, drop))).toContain('fails');

  const shorten = (result) => {
    if (result.shortest) result.shortest = 1;
    for (const object of result.found) object.length = 1;
  };
  const checks = checkFrontManifest(await manifestOf(glider('c/4d', 3, LIFE), null, shorten));
  expect(checks.filter(({ passed }) => !passed)).toMatchObject([
    { detail: expect.stringMatching(/does not fit/) },
  ]);
});

test.each(['49f1a04fa80b', '00f41ec4e3b1', 'f1715058f50e'])(
  'the proof %s that release 0.3.0 gave holds',
  (id) => {
    const file = readFileSync(inCheckout(`test/fixtures/0.3.0/proofs/glider-${id}.json.gz`));
    const manifest = JSON.parse(gunzipSync(file).toString());
    expect(outcomesOf(manifest)).toEqual(['holds']);
  },
);

test('a proof that engine 1 began holds', async () => {
  const knightlife = upgradedFrom(new URL('../fixtures/engine-1-fronts.sqlite.gz', import.meta.url));
  const { id } = await knightlife.json('search glider --velocity c/2 --width 11 --audit 0');
  const manifest = await knightlife.json(`export ${id}`);
  const old = claimsOf(manifest).filter(({ index }) => !manifest.units[index].result.engine);
  expect(old.length).toBeGreaterThan(1);
  expect(outcomesOf(manifest)).toEqual(['holds']);
});
