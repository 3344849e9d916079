import {
  addResidues,
  boxFrames,
  CensusTally,
  countSeeds,
  decodeApgcode,
  forEachSeed,
  formatRule,
  KNIGHT_LIFE,
  listSpace,
  parseRule,
  patternOf,
  readRle,
  referenceCensus,
  seedSpace,
  settleWithGrowth,
  SYMMETRIES,
  writeRle,
} from '@knightlife/core';
import { instructionSetsHere, openFastUniverse, useBackend } from '@knightlife/kernel';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { anyRule, calmRule } from '../../../../../kernel/src/rules.fixture.ts';
import { seedSpec } from '../../spec.ts';
import { seedResult } from '../../unit.ts';
import boxes from '../fixtures/boxes.json' with { type: 'json' };
import { runSeedUnit } from './run-seed-unit.ts';

beforeAll(() => vi.stubEnv('KNIGHTLIFE_ASSERT', '1'));
afterAll(() => vi.unstubAllEnvs());

/** Each rule costs a second of compiling for each instruction set. The kernel package tests their gates in any rule. */
const NATIVE_RULES = ['knight', 'B3/S23'].map((rule) => formatRule(parseRule(rule)));

/** 59 cells long, so that some of its mutants fit no board. */
const LONG_GLIDER =
  'xq4_0pc2418z96sphkgzw170a2gz82okke8z4o8141z35vci61zw1fhch4z28l9w1z1cp69502gz58ek178z0hchqhkzw5fqcf2';

function onEveryBackend(rule, check) {
  const natives = NATIVE_RULES.includes(rule) ? instructionSetsHere().map(({ name }) => name) : [];
  try {
    for (const backend of ['wasm', ...natives]) {
      useBackend(backend);
      check(backend);
    }
  } finally {
    useBackend('wasm');
  }
}

function expectCensus(spec, unit, expected) {
  onEveryBackend(spec.rule, (backend) => expect(runSeedUnit(spec, unit), backend).toStrictEqual(expected));
}

function runWhole(input) {
  const spec = seedSpec.parse(input);
  return runSeedUnit(spec, { start: 0, end: seedSpace(spec).ranks });
}

/** Compares up to `length` ranks, from the first seed at or after a fraction of the way through the space. */
function expectReference(input, fraction, length) {
  const spec = seedSpec.parse(input);
  const space = seedSpace(spec);
  let start = Math.floor(fraction * space.ranks);
  while (start < space.ranks && !space.seedAt(start)) start += 61;
  start = Math.min(start, Math.max(space.ranks - length, 0));
  const end = Math.min(start + length, space.ranks);
  const expected = referenceCensus(space, start, end, parseRule(spec.rule), spec);
  expectCensus(spec, { start, end }, expected);
}

function censusOnPlane(spec, start, end) {
  const tally = new CensusTally();
  forEachSeed(seedSpace(spec), start, end, (rank, seed) =>
    tally.addFate(rank, settleWithGrowth(seed, parseRule(spec.rule), spec, openFastUniverse)),
  );
  return tally.census();
}

function runFile(seeds, fields) {
  const spec = seedSpec.parse({ kind: 'file', count: seeds.length + 5, digest: '0'.repeat(64), ...fields });
  return runSeedUnit(spec, { start: 5, end: 5 + seeds.length, seeds });
}

function isConnected(pattern) {
  const reached = new Set([pattern[0]]);
  for (const [x, y] of reached) {
    for (const cell of pattern) if (Math.abs((cell[0] - x) * (cell[1] - y)) === 2) reached.add(cell);
  }
  return reached.size === pattern.length;
}

const fraction = fc.nat(999).map((thousandths) => thousandths / 1000);
const symmetry = fc.constantFrom(...SYMMETRIES);
const side = (min, max) => fc.integer({ min, max });

describe('known results', () => {
  it.each(boxes)('the $width x $height box', ({ width, height, longest, ...totals }) => {
    const result = seedResult.parse(runWhole({ kind: 'box', width, height }));
    expect(result).toMatchObject({ ...totals, moving: 0, unresolved: 0, longest: { lifespan: longest } });
    expect(result.byPeriod).toEqual(totals.byPeriod);
  });

  it('the connected sets and the still lifes among them', () => {
    const counts = [4, 5, 6, 7].map((cells) => {
      const { seeds, objects } = runWhole({ kind: 'cells', cells });
      const stillLifes = objects.filter(({ code }) => code.startsWith(`xs${cells}_`));
      return [seeds, stillLifes.filter(({ code }) => isConnected(decodeApgcode(code))).length];
    });
    expect(counts).toEqual([
      [35, 3],
      [290, 0],
      [2680, 21],
      [26_379, 23],
    ]);
  });

  it("Conway's R-pentomino, diehard and gun", () => {
    const gun =
      '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!';
    const result = runFile(['b2o$2o$bo!', '6bo$2o$bo3b3o!', gun], { rule: 'B3/S23', maxGenerations: 1500 });
    expect(result).toMatchObject({ moving: 1, died: 1, lifespanSum: 1103 + 130, longest: { rank: 5 } });
    expect(result.objects).toContainEqual({ code: 'xq4_153', count: 6, rank: 5 });
    const growth = { kind: 'gun', period: 30, emits: ['xq4_153'] };
    expect(result.holdouts).toEqual([{ rank: 7, reason: 'generations', growth }]);
  });

  it.each(SYMMETRIES.slice(1))("Burnside's count of a box with symmetry %s", (symmetry) => {
    const box = { kind: 'box', width: 6, height: 5, symmetry };
    expect(runWhole(box).seeds).toBe(countSeeds(box));
  });
});

it('gives one census of a whole box on every back end', () => {
  const spec = seedSpec.parse({ kind: 'box', width: 5, height: 4 });
  expectCensus(spec, { start: 0, end: seedSpace(spec).ranks }, runWhole(spec));
});

describe('the engine gives the reference census', () => {
  const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 2, numRuns });

  it('in any rule, under tight limits', () => {
    const box = fc.record({ width: side(2, 6), height: side(2, 6), symmetry });
    const limits = fc.record({
      maxGenerations: side(1, 14),
      maxPopulation: fc.oneof(side(1, 40), side(256, 280)),
    });
    check(25, anyRule, box, limits, fraction, (rule, size, limit, from) =>
      expectReference({ kind: 'box', ...size, ...limit, rule: formatRule(rule) }, from, 6),
    );
  });

  it('in boxes of calm rules', () => {
    const box = fc.record({ width: side(4, 7), height: side(3, 6), symmetry });
    check(12, calmRule, box, side(5, 60), fraction, (rule, size, maxGenerations, from) =>
      expectReference(
        { kind: 'box', ...size, maxGenerations, maxPopulation: 256, rule: formatRule(rule) },
        from,
        40,
      ),
    );
  });

  it('in soups of calm rules', () => {
    const soup = fc.record({
      width: side(2, 14),
      height: side(2, 14),
      symmetry,
      density: fc.constantFrom(0.1, 0.5),
    });
    check(15, calmRule, soup, fraction, (rule, size, from) => {
      const limits = { maxGenerations: 100, maxPopulation: 150 };
      expectReference({ kind: 'soup', ...size, ...limits, count: 1e12, rule: formatRule(rule) }, from, 5);
    });
  });

  it.each([
    [{ kind: 'box', width: 7, height: 7 }, 600],
    [{ kind: 'box', width: 10, height: 10, symmetry: 'D8_4' }, 100],
    [{ kind: 'box', width: 12, height: 7, symmetry: 'D2_+2' }, 100],
    [{ kind: 'box', width: 20, height: 2 }, 300],
    [{ kind: 'box', width: 90, height: 1, symmetry: 'C2_2', rule: 'B3/S23', maxGenerations: 20 }, 3],
    [{ kind: 'box', width: 4, height: 4, rule: 'B3/S23', maxGenerations: 150 }, 40],
    [{ kind: 'soup', width: 16, height: 16, count: 1000 }, 30],
    [{ kind: 'soup', width: 16, height: 16, count: 1000, symmetry: 'D4_+4' }, 15],
    [{ kind: 'soup', width: 40, height: 33, count: 1000, density: 0.15 }, 3],
    [{ kind: 'soup', width: 80, height: 80, count: 1000, maxPopulation: 3400, maxGenerations: 5 }, 1],
    [{ kind: 'soup', width: 2, height: 2, count: 1000, density: 0.1 }, 10],
    [{ kind: 'cells', cells: 10 }, 3000],
    [{ kind: 'collide', a: 'xq4_153', b: 'xs4_33', rule: 'B3/S23', maxGenerations: 200 }, 8],
    [{ kind: 'pair', a: 'xp2_1aw1', b: 'xp4_1ka8z4j4' }, 100],
    [{ kind: 'mutate', objects: 'xs4_1428,xp6_0s5sz1', count: 1000 }, 40],
    [{ kind: 'mutate', objects: 'xp13_2o54z28g58zwigc1zx201', count: 1000, symmetry: 'C2_2' }, 150],
    [
      {
        kind: 'mutate',
        objects: `xp6_0s5sz1,${LONG_GLIDER}`,
        count: 1000,
        symmetry: 'C2_1',
        maxGenerations: 20,
      },
      16,
    ],
  ])('in %j', (spec, length) => expectReference(spec, 0.7, length));

  it('in a list of small seeds, whatever size their headers claim', () => {
    const cells = fc.array(fc.tuple(side(0, 5), side(0, 5)), { maxLength: 20 });
    const seed = fc
      .tuple(cells, fc.constantFrom([], [[27, 3]], [[2, 28]]), fc.boolean())
      .map(([near, far, isTrue]) => {
        const rle = writeRle(patternOf([...near, ...far]), KNIGHT_LIFE);
        return isTrue ? rle : rle.replace(/x = \d+, y = \d+/, 'x = 4, y = 5');
      });
    const seeds = fc.sample(seed, { seed: 1, numRuns: 60 });
    const limits = { maxGenerations: 100, maxPopulation: 100 };
    const space = listSpace(
      seeds.map((rle) => readRle(rle)),
      5,
    );
    expect(runFile(seeds, limits)).toStrictEqual(referenceCensus(space, 5, 65, KNIGHT_LIFE, limits));
  });

  it('in a list of seeds, however far apart their cells', () => {
    const seeds = ['!', 'o999999999bo!', '3o$3o$3o70$bo$3bo$o$2bo!'].map((body) => `x = 0, y = 0\n${body}`);
    const space = listSpace(
      seeds.map((rle) => readRle(rle)),
      5,
    );
    const limits = { maxGenerations: 100, maxPopulation: 100 };
    expect(runFile(seeds, limits)).toStrictEqual(referenceCensus(space, 5, 8, parseRule('knight'), limits));
    expect(() =>
      runSeedUnit(seedSpec.parse({ kind: 'file', count: 2, digest: '0'.repeat(64) }), { start: 0, end: 2 }),
    ).toThrow(/lists 0 seeds/);
  });
});

describe('whole blocks give what settling each seed on the plane does', () => {
  it.each([
    ['knight', 7, 7, 'C1', 400],
    ['knight', 12, 12, 'C4_4', 400],
    ['B3/S23', 6, 4, 'C1', 120],
    ['B36/S125', 6, 5, 'C1', 60],
    ['B2/S/NK', 6, 4, 'C1', 25],
    ['B35/S0235/NK', 12, 3, 'C1', 40],
    ['B4678/S35678', 7, 6, 'C1', 25],
  ])('%s in %ix%i %s', (rule, width, height, symmetry, maxGenerations) => {
    const spec = seedSpec.parse({
      kind: 'box',
      rule,
      width,
      height,
      symmetry,
      maxGenerations,
      maxPopulation: 256,
    });
    const space = seedSpace(spec);
    const { firstRank } = boxFrames(spec).at(-1);
    const blocks = Array.from({ length: 200 }, (_, block) => firstRank + 256 * block);
    const start = blocks.find((first) => [0, 85, 170, 255].every((inner) => space.seedAt(first + inner)));
    expect(start).toBeDefined();
    expectCensus(spec, { start, end: start + 256 }, censusOnPlane(spec, start, start + 256));
  });
});

describe('soups that drift and leave islands give what settling each on the plane does', () => {
  it.each([
    ['knight', 16, 'C1', 0.5, 500],
    ['knight', 28, 'C1', 0.2, 150],
    ['knight', 24, 'C2_4', 0.3, 60],
    ['B3/S23', 26, 'C1', 0.08, 60],
    ['B3/S23', 12, 'C1', 0.5, 40],
    ['B3/S0234/NK', 28, 'C1', 0.04, 60],
    ['B4/S0123', 28, 'C1', 0.05, 60],
    ['B2/S0/NK', 27, 'C1', 0.01, 60],
  ])('%s, side %i, %s, density %f', (rule, width, symmetry, density, count) => {
    const soup = { kind: 'soup', width, height: width, symmetry, density, count };
    const spec = seedSpec.parse({ ...soup, rule, maxGenerations: 250, maxPopulation: 300 });
    expectCensus(spec, { start: 0, end: count }, censusOnPlane(spec, 0, count));
  });
});

describe('units', () => {
  it.each([
    [{ kind: 'box', width: 4, height: 3 }, 1],
    [{ kind: 'box', width: 5, height: 4 }, 9973],
    [{ kind: 'soup', width: 16, height: 16, symmetry: 'C4_4', count: 2000 }, 37],
    [{ kind: 'cells', cells: 6 }, 1000],
  ])('of %j add up to the whole at size %i', (input, size) => {
    const spec = seedSpec.parse(input);
    const whole = runWhole(input);
    const objects = new Map<string, { code: string; count: number; rank: number }>();
    let residue = '0';
    for (let start = 0, { ranks } = seedSpace(spec); start < ranks; start += size) {
      const unit = runSeedUnit(spec, { start, end: Math.min(start + size, ranks) });
      residue = addResidues(residue, unit.residue);
      for (const { code, count, rank } of unit.objects) {
        const earlier = objects.get(code) ?? { count: 0, rank };
        objects.set(code, { code, count: earlier.count + count, rank: earlier.rank });
      }
    }
    expect(residue).toBe(whole.residue);
    expect([...objects.keys()].sort().map((code) => objects.get(code))).toEqual(whole.objects);
  });
});
