import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anyOrientation, anySoup, checkProperty } from '../arbitraries.fixture.ts';
import * as known from '../known-patterns.fixture.ts';
import { DEFAULT_LIMITS } from '../limits.ts';
import { ORIENTATIONS, orient } from '../orientation.ts';
import type { Pattern } from '../pattern.ts';
import { CONWAY_LIFE, KNIGHT_LIFE, type Rule } from '../rule.ts';
import { parseRule } from '../rule-text.ts';
import { advance } from '../step.ts';
import { type NaiveFate, naiveFate } from './naive-fate.fixture.ts';
import { settle } from './settle.ts';
import { type OpenUniverse, openReferenceUniverse } from './universe.ts';

const { arrange, BLINKER, BLOCK, GLIDER, LIGHTWEIGHT_SPACESHIP, PENTADECATHLON } = known;
const OUT_OF_TIME = { outcome: 'unresolved', reason: 'generations' };
const OUT_OF_ROOM = { outcome: 'unresolved', reason: 'population' };
const halfTurn = (pattern: Pattern) => orient(pattern, ORIENTATIONS[2]);

function settleLife(seed: Pattern, maxGenerations = DEFAULT_LIMITS.maxGenerations) {
  return settle(seed, CONWAY_LIFE, { ...DEFAULT_LIMITS, maxGenerations });
}

describe('published seeds', () => {
  test('the R-pentomino ends at 1103 as 25 objects', () => {
    const counts = { xp2_7: 4, xq4_153: 6, xs4_33: 8, xs5_253: 1, xs6_356: 1, xs6_696: 4, xs7_2596: 1 };
    const objects = Object.entries(counts).map(([code, count]) => ({ code, count }));
    expect(settleLife(known.R_PENTOMINO)).toEqual({ outcome: 'moving', lifespan: 1103, period: 4, objects });
  });

  test('the acorn ends at 5206, with 13 gliders', () => {
    const objects = expect.arrayContaining([{ code: 'xq4_153', count: 13 }]);
    expect(settleLife(known.ACORN)).toMatchObject({ outcome: 'moving', lifespan: 5206, objects });
  });

  test('diehard dies at 130', () => {
    expect(settleLife(known.DIEHARD)).toEqual({ outcome: 'died', lifespan: 130, period: 1, objects: [] });
  });
});

describe('gliders', () => {
  test('one that will hit a far block has not ended', () => {
    const near = settleLife(arrange([GLIDER], [BLOCK, 10, 10]));
    expect(near.outcome).not.toBe('moving');
    expect(settleLife(arrange([GLIDER], [BLOCK, 1010, 1010]))).toEqual({
      ...near,
      lifespan: near.lifespan + 4000,
    });
    expect(settleLife(arrange([GLIDER], [BLOCK, 1e9, 1e9]), 100)).toEqual(OUT_OF_TIME);
  });

  test('whether one passes a block or another glider is known a billion cells ahead', () => {
    for (const target of [BLOCK, halfTurn(GLIDER)]) {
      const passes = (distance: number) =>
        [-8, -7, -6, -5, -4, 4, 5, 6, 7, 8].map(
          (lane) => settleLife(arrange([GLIDER], [target, distance + lane, distance]), 100).lifespan === 0,
        );
      expect(new Set(passes(10))).toEqual(new Set([true, false]));
      expect(passes(1e9)).toEqual(passes(10));
    }
  });

  test('the period is the least common multiple of those of the objects', () => {
    const seed = arrange([GLIDER, 30, 30], [PENTADECATHLON]);
    expect(settleLife(seed, 60)).toMatchObject({ outcome: 'moving', lifespan: 0, period: 60 });
    expect(settleLife(seed, 59)).toEqual(OUT_OF_TIME);
  });

  test('an oscillator in distant pieces is found beside one', () => {
    const seed = arrange([GLIDER, 30, 12], [known.QUEEN_BEE_SHUTTLE]);
    for (const limit of [60, 20_000])
      expect(settleLife(seed, limit)).toMatchObject({ lifespan: 0, period: 60 });
  });

  test('one that shuttles between two pentadecathlons is part of an oscillator', () => {
    const seed = arrange([known.GLIDER_SHUTTLE], [GLIDER, 50, 20]);
    const objects = [
      expect.objectContaining({ code: expect.stringMatching(/^xp60_/) }),
      { code: 'xq4_153', count: 1 },
    ];
    for (const limit of [60, 20_000]) {
      expect(settleLife(seed, limit)).toEqual({ outcome: 'moving', lifespan: 0, period: 60, objects });
    }
  });
});

/** The fate must appear at the tightest limits that allow it and at the loosest, and at none tighter. */
function expectFate(seed: Pattern, rule: Rule, { peak, ...fate }: NaiveFate): void {
  const [maxGenerations, maxPopulation] = [fate.lifespan + fate.period, peak];
  const tight = settle(seed, rule, { maxGenerations, maxPopulation });
  expect(tight).toMatchObject(fate);
  expect(settle(seed, rule, DEFAULT_LIMITS)).toEqual(tight);
  expect(settle(seed, rule, { maxGenerations: maxGenerations - 1, maxPopulation })).toEqual(OUT_OF_TIME);
  expect(settle(seed, rule, { maxGenerations, maxPopulation: peak - 1 })).toEqual(OUT_OF_ROOM);
}

function checkAgainstNaive(
  runs: number,
  seeds: fc.Arbitrary<Pattern>,
  rule: Rule,
  shifts?: number[][],
): void {
  checkProperty(
    runs,
    fc.property(seeds, anyOrientation, (seed, orientation) => {
      const fate = naiveFate(seed, rule, 96, shifts);
      fc.pre(fate !== null);
      expectFate(orient(seed, orientation), rule, fate);
    }),
  );
}

/** A few of the pieces, each in any phase and orientation, near enough to meet. */
function anyEncounter(pieces: Pattern[], rule: Rule): fc.Arbitrary<Pattern> {
  const place = fc.noBias(fc.nat(13));
  const piece = fc
    .tuple(fc.constantFrom(...pieces), fc.nat(3), anyOrientation)
    .map(([pattern, generations, orientation]) => orient(advance(pattern, generations, rule), orientation));
  return fc
    .array(fc.tuple(piece, place, place), { minLength: 2, maxLength: 3 })
    .map((placed) => arrange(...placed));
}

describe('against keeping every generation, at the edges of both limits', () => {
  const everyWay = (dx: number, dy: number) => ORIENTATIONS.slice(0, 4).map((turn) => [...turn([dx, dy])]);

  test('Knight Life soups', () => {
    checkAgainstNaive(100, anySoup(6), KNIGHT_LIFE);
  });

  test("encounters in Conway's Life", () => {
    const seeds = anyEncounter(
      [GLIDER, GLIDER, LIGHTWEIGHT_SPACESHIP, BLOCK, BLINKER, known.EATER],
      CONWAY_LIFE,
    );
    checkAgainstNaive(120, seeds, CONWAY_LIFE, [...everyWay(3, 3), ...everyWay(6, 0)]);
  });

  test('encounters on the knight neighbourhood', () => {
    const rule = parseRule('B346/S0157/NK');
    checkAgainstNaive(40, anyEncounter([known.KNIGHT_GLIDER, [[0, 0]]], rule), rule, everyWay(12, 0));
  });
});

test('a hash is only a hint: with every hash equal, the fate is the same', () => {
  const openWithoutHash: OpenUniverse = (pattern, rule) =>
    Object.assign(openReferenceUniverse(pattern, rule), { hash: () => 0 });
  for (const seed of [PENTADECATHLON, arrange([GLIDER], [BLOCK, 8, 8]), GLIDER]) {
    expect(settle(seed, CONWAY_LIFE, DEFAULT_LIMITS, openWithoutHash)).toEqual(settleLife(seed));
  }
});
