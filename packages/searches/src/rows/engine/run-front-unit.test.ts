import { advance, apgcodeOf, KNIGHT_LIFE, patternOf, readRle, translate } from '@knightlife/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frontSpec } from '../spec.ts';
import { EMPTY_FRONT } from '../terms.ts';
import { frontResult } from '../unit.ts';
import { FinishedPatterns } from './finished-patterns.ts';
import { writeRows } from './front-text.ts';
import { assertInvariants } from './invariants.ts';
import { rowsOf } from './rows.fixture.ts';
import { runFrontUnit } from './run-front-unit.ts';
import { stripOf } from './strip.ts';

const oblique = frontSpec.parse({ kind: 'glider', forward: 2, sideways: 1, period: 3, width: 9 });
const survey = (spec, fronts, budget) => runFrontUnit(spec, { fronts, budget, listing: null });

test('a result depends on the unit alone, and on only the fronts that it took', () => {
  const fronts = survey(oblique, [EMPTY_FRONT], 2000).open.map(({ rows }) => rows);
  const first = frontResult.parse(survey(oblique, fronts, 3000));
  expect(first.taken).toBeLessThan(fronts.length);
  survey(oblique, [EMPTY_FRONT], 50_000);
  expect(survey(oblique, fronts.slice(0, first.taken), 3000)).toEqual(first);
});

test('a unit of many passes spends its budget, leaves few fronts, and needs only those that it took', () => {
  const fronts = survey(oblique, [EMPTY_FRONT], 2000)
    .open.map(({ rows }) => rows)
    .reverse();
  const property = fc.property(
    fc.integer({ min: 500, max: 5000 }),
    fc.integer({ min: 5, max: 30 }),
    (passNodes, passes) => {
      const unit = { fronts, budget: passes * passNodes, listing: null, passNodes };
      const result = frontResult.parse(runFrontUnit(oblique, unit));
      expect(result.nodes).toBeGreaterThanOrEqual(unit.budget);
      expect(result.open.length).toBeLessThan(200);
      expect(runFrontUnit(oblique, { ...unit, fronts: fronts.slice(0, result.taken) })).toEqual(result);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test.each([
  [8, false],
  [9, true],
])('a survey in passes at width %i meets a glider: %s', (width, hasGlider) => {
  let [fronts, shortest] = [[EMPTY_FRONT], null];
  while (fronts.length > 0 && shortest === null) {
    const unit = { fronts: fronts.slice(0, 100), budget: 1e7, listing: null, passNodes: 200_000 };
    const result = runFrontUnit({ ...oblique, width }, unit);
    fronts = [...fronts.slice(result.taken), ...result.open.map(({ rows }) => rows)];
    shortest = result.shortest;
  }
  expect(shortest !== null).toBe(hasGlider);
});

test.each([
  [oblique, null],
  [{ kind: 'glider', forward: 2, period: 4, width: 9, symmetry: 'glide' }, null],
  [{ kind: 'oscillator', period: 6, width: 7, symmetry: 'mirror', rule: 'B3/S23' }, null],
  [
    { kind: 'oscillator', period: 3, width: 5 },
    { length: 5, slack: 0, scouted: 4 },
  ],
])('the kernel keeps its invariants in %j', (request, listing) => {
  let calls = 0;
  runFrontUnit(frontSpec.parse(request), { fronts: [EMPTY_FRONT], budget: 10_000, listing }, (workspace) => {
    assertInvariants(workspace);
    calls += Number(workspace.stack.size > 0);
  });
  expect(calls).toBeGreaterThan(1);
});

test('even a budget of one node makes progress', () => {
  const spec = { ...oblique, width: 4 };
  let open = [EMPTY_FRONT];
  for (let units = 0; units < 2000 && open.length > 0; units++) {
    const result = survey(spec, open, 1);
    open = [...result.open.map(({ rows }) => rows), ...open.slice(result.taken)];
  }
  expect(open).toEqual([]);
});

/** Runs one round to its end, and gives its results. */
function round(spec, listing, budget, passNodes) {
  const results = [];
  for (let open = [EMPTY_FRONT]; open.length > 0; ) {
    const result = runFrontUnit(spec, { fronts: open.slice(0, 20), budget, listing, passNodes });
    open = [...result.open.map(({ rows }) => rows), ...open.slice(result.taken)];
    results.push(result);
  }
  return results;
}

test.each([
  [{ kind: 'oscillator', period: 2, width: 5 }, 6, 0],
  [{ kind: 'oscillator', period: 2, width: 6, rule: 'B3/S23' }, 6, 3],
  [{ kind: 'glider', forward: 1, period: 1, width: 18, symmetry: 'mirror', rule: 'B248/S2/NK' }, 10, 0],
])('joining what a unit leaves loses no pattern of %j', (request, length, scouted) => {
  const spec = frontSpec.parse({ ...request, limit: 1000 });
  const listing = { length, slack: length, scouted };
  const codesAt = (budget, passNodes) => {
    const results = round(spec, listing, budget, passNodes);
    return {
      units: results.length,
      codes: new Set(results.flatMap(({ found }) => found.map(({ code }) => code))),
    };
  };
  const whole = codesAt(1e9);
  expect(whole.codes.size).toBeGreaterThan(3);
  const agrees = (budget) => {
    const { units, codes } = codesAt(budget);
    expect(units).toBeGreaterThan(2);
    expect(codes).toEqual(whole.codes);
    const inPasses = codesAt(3 * budget, budget >> 1);
    expect(inPasses.units).toBeLessThan(units);
    expect(inPasses.codes).toEqual(whole.codes);
  };
  fc.assert(fc.property(fc.integer({ min: 1000, max: 4000 }), agrees), { seed: 1, numRuns: 3 });
});

test('a unit that fills every lane leaves few fronts', () => {
  const { nodes, open } = survey({ ...oblique, width: 11 }, [EMPTY_FRONT], 100_000);
  expect(nodes).toBeGreaterThanOrEqual(100_000);
  expect(open.length).toBeLessThan(200);
});

// George Sicherman's, standing on end.
const xs = [1, 2, 3, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 10, 10, 11, 12];
const ys = [2, 4, 1, 3, 5, 2, 4, 2, 4, 2, 4, 2, 4, 5, 1, 3, 4, 2];
const periodFive = patternOf(xs.map((x, at) => [ys[at], x]));

test('period 5 at width 6 is finished from its first rows', () => {
  const spec = frontSpec.parse({ kind: 'oscillator', period: 5, width: 6 });
  const cells = [0, 1, 2, 3, 4].flatMap((phase) => advance(periodFive, phase));
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  const length = Math.max(...cells.map(([, y]) => y)) - top + 1;
  const fronts = [writeRows(rowsOf(spec, translate(periodFive, -left, -top), 7))];
  const { found } = runFrontUnit(spec, {
    fronts,
    budget: 1e6,
    listing: { length, slack: length, scouted: 0 },
  });
  expect(found.map(({ code }) => code)).toContain(
    apgcodeOf(periodFive, KNIGHT_LIFE, { period: 5, dx: 0, dy: 0 }),
  );
});

// Past 32 columns, a row is too long for the bitwise operators.
test.each([4, 32, 33, 48])('a glider is finished at either edge of a strip %i wide', (width) => {
  const spec = frontSpec.parse({ kind: 'glider', forward: 1, sideways: 1, period: 4, width, rule: 'B3/S23' });
  for (const x of [0, width - 3]) {
    const fronts = [writeRows(rowsOf(spec, translate(readRle('bo$2o$obo!'), x + Number(x === 0), 1), 4))];
    const { found } = runFrontUnit(spec, {
      fronts,
      budget: 1e6,
      listing: { length: 5, slack: 0, scouted: 0 },
    });
    expect(found.map(({ code }) => code)).toEqual(['xq4_153']);
  }
});

test('a period 2 beside a period 3 is no period 6', () => {
  const spec = frontSpec.parse({ kind: 'oscillator', period: 6, width: 24, rule: 'B3/S23' });
  const caterer = readRle('2bo$o3b4o$o3bo$o$3bo$b2o!');
  const pair = patternOf([...translate(caterer, 2, 2), ...translate(readRle('3o!'), 18, 2)]);
  const finished = new FinishedPatterns(stripOf(spec, 0), 100);
  finished.add(rowsOf(spec, pair, 10), 10);
  expect(finished.result()).toMatchObject({ shortest: 10, found: [] });
});

test.each(['1,2', 'zzz,0,0', '1,2,3;1', ',,'])('%j is refused as a front', (front) => {
  expect(() => survey(oblique, [front], 10)).toThrow('is not a front');
});

test('a front longer than any search makes is refused', () => {
  expect(() =>
    survey(
      oblique,
      [
        Array(3 * 40_000)
          .fill(0)
          .join(),
      ],
      10,
    ),
  ).toThrow('is not a front');
});
