import { expect, test } from 'vitest';
import * as known from '../known-patterns.fixture.ts';
import { DEFAULT_LIMITS } from '../limits.ts';
import { ORIENTATIONS, orient } from '../orientation.ts';
import { CONWAY_LIFE } from '../rule.ts';
import { parseRule } from '../rule-text.ts';
import { advance } from '../step.ts';
import { identify, limitsFor } from './identify.ts';

const { arrange, BLINKER, BLOCK, GLIDER, PERIOD_FIVE, R_PENTOMINO } = known;
const NOT_PERIODIC = { dx: null, dy: null, code: null };

test('a glider, with the displacement of the cells as given', () => {
  expect(identify(GLIDER, CONWAY_LIFE)).toEqual({
    kind: 'glider',
    rule: 'B3/S23',
    period: 4,
    dx: 1,
    dy: 1,
    population: 5,
    lifespan: 0,
    code: 'xq4_153',
    objects: [{ code: 'xq4_153', count: 1 }],
    boundingBox: { width: 3, height: 3 },
    symmetry: 'C1',
    emits: null,
    reason: null,
  });
  const knightGlider = identify(known.KNIGHT_GLIDER, parseRule('B346/S0157/NK'));
  expect(knightGlider).toMatchObject({ kind: 'glider', period: 2, dx: 2, dy: 0 });
});

test("Sicherman's period 5 has one code and population in every phase and orientation", () => {
  const code = 'xp5_205k8228k502';
  const expected = {
    kind: 'oscillator',
    period: 5,
    dx: 0,
    dy: 0,
    population: 14,
    code,
    objects: [{ code, count: 1 }],
  };
  for (let generations = 0; generations < 5; generations++) {
    for (const orientation of ORIENTATIONS) {
      expect(identify(orient(advance(PERIOD_FIVE, generations), orientation))).toMatchObject(expected);
    }
  }
});

test.each([
  ['the empty pattern', [], { kind: 'dies', lifespan: 0, population: 0, objects: [], symmetry: null }],
  ['diehard', known.DIEHARD, { kind: 'dies', lifespan: 130, period: null, population: 7, ...NOT_PERIODIC }],
  [
    'two cells a billion apart',
    arrange([[[0, 0]]], [[[1e9, 1e9]]]),
    { kind: 'dies', lifespan: 1, symmetry: 'D4_x1' },
  ],
  ['three cells of a block', BLOCK.slice(1), { kind: 'settles', lifespan: 1, period: 1, ...NOT_PERIODIC }],
  [
    'two blocks',
    arrange([BLOCK], [BLOCK, 3]),
    { kind: 'still-life', code: 'xs8_rr', objects: [{ code: 'xs4_33', count: 2 }] },
  ],
  [
    'objects too far apart for one code',
    arrange([BLOCK], [BLINKER, 1e9]),
    { kind: 'oscillator', period: 2, code: null },
  ],
  ['gliders in convoy', arrange([GLIDER], [GLIDER, 9]), { kind: 'glider', dx: 1, dy: 1, population: 10 }],
  [
    'a glider leaving a block',
    arrange([BLOCK], [GLIDER, 9]),
    { kind: 'settles', lifespan: 0, period: 4, ...NOT_PERIODIC },
  ],
])('%s', (_, pattern, expected) => {
  expect(identify(pattern, CONWAY_LIFE)).toMatchObject(expected);
});

test('a gun', () => {
  const expected = {
    kind: 'gun',
    period: 30,
    emits: ['xq4_153'],
    lifespan: null,
    objects: null,
    reason: null,
  };
  expect(identify(known.GOSPER_GUN, CONWAY_LIFE, { maxGenerations: 100 })).toMatchObject(expected);
});

test.each([
  [{ maxGenerations: 50 }, 'unresolved', 'generations'],
  [{ maxPopulation: 50 }, 'growing', 'population'],
  [{ maxPopulation: 4 }, 'unresolved', 'population'],
])('with %j the R-pentomino is %s', (limits, kind, reason) => {
  expect(identify(R_PENTOMINO, CONWAY_LIFE, limits)).toMatchObject({
    kind,
    reason,
    period: null,
    objects: null,
  });
});

test('the limits suit a pattern with more cells than a call can take arguments', () => {
  const field = arrange(
    ...Array.from({ length: 200 }, (_, row) => [
      arrange(...Array.from({ length: 200 }, (_, column) => [BLOCK, column * 5])),
      0,
      row * 5,
    ]),
  );
  expect(limitsFor(BLOCK)).toEqual(DEFAULT_LIMITS);
  expect(limitsFor(field)).toEqual({ maxGenerations: 1250, maxPopulation: 640_000 });
  expect(identify(field, CONWAY_LIFE)).toMatchObject({
    kind: 'still-life',
    objects: [{ code: 'xs4_33', count: 40_000 }],
  });
});
