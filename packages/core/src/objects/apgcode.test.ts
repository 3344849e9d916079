import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyScatter, checkProperty } from '../arbitraries.fixture.ts';
import { InputError } from '../input-error.ts';
import * as known from '../known-patterns.fixture.ts';
import { ORIENTATIONS, orient } from '../orientation.ts';
import { atOrigin, patternOf } from '../pattern.ts';
import { CONWAY_LIFE } from '../rule.ts';
import { advance } from '../step.ts';
import {
  apgcodeOf,
  canonicalForm,
  canonicalFormOfAny,
  decodeApgcode,
  encodeCells,
  MAX_APGCODE_LENGTH,
} from './apgcode.ts';
import { findMotion } from './motion.ts';

const STILL = { period: 1, dx: 0, dy: 0 };

test.each([
  ['xs4_33', known.BLOCK],
  ['xs7_178c', known.EATER],
  ['xp2_7', known.BLINKER],
  ['xp15_4r4z4r4', known.PENTADECATHLON],
  ['xp30_w33z8kqrqk8zzzx33', known.QUEEN_BEE_SHUTTLE],
  ['xq4_153', known.GLIDER],
  ['xq4_6frc', known.LIGHTWEIGHT_SPACESHIP],
])("gives Catagolue's %s in any phase and orientation", (code, pattern) => {
  for (const [generations, orientation] of ORIENTATIONS.entries()) {
    const turned = orient(advance(pattern, generations, CONWAY_LIFE), orientation);
    expect(apgcodeOf(turned, CONWAY_LIFE, findMotion(turned, CONWAY_LIFE, 30))).toBe(code);
  }
});

test.each([
  [1, '101'],
  [2, '1w1'],
  [3, '1x1'],
  [4, '1y01'],
  [39, '1yz1'],
  [40, '1yz01'],
  [82, '1yzyzy01'],
])('%i empty columns are written as in %s', (gap, body) => {
  expect(encodeCells(known.arrange([[[0, 0]]], [[[0, 0]], gap + 1]))).toBe(body);
});

test('decoding undoes encoding', () => {
  checkProperty(
    300,
    fc.property(fc.oneof(anyScatter(4), anyScatter(150)), (pattern) => {
      expect(decodeApgcode(`xp2_${encodeCells(pattern)}`)).toEqual(atOrigin(pattern));
    }),
  );
});

test('the quick spelling of small patterns is the plain one, also at its limit of 30 cells a side', () => {
  const phase = fc.constantFrom(2, 6, 14, 15).chain(anyScatter);
  const withCorners = fc
    .tuple(anyScatter(14), fc.integer({ min: 14, max: 16 }), fc.integer({ min: 14, max: 16 }))
    .map(([cells, x, y]) => patternOf([...cells, [-14, -14], [x, y]]));
  const phases = fc.array(
    fc.oneof(phase, withCorners).filter((cells) => cells.length > 0),
    { minLength: 1, maxLength: 3 },
  );
  checkProperty(
    1000,
    fc.property(phases, (phases) => {
      const cycle = { ...STILL, period: phases.length, phases };
      expect(canonicalForm(cycle).code).toBe(canonicalFormOfAny(cycle).code);
    }),
  );
});

test('cells a billion apart are refused, without writing the space between them', () => {
  const far = known.arrange([known.BLOCK], [known.BLOCK, 1e9]);
  expect(() => apgcodeOf(far, CONWAY_LIFE, STILL)).toThrow(/too large for an apgcode/);
});

test.each([
  ['', /write one like/],
  ['xs4_', /write one like/],
  ['xp0_7', /write one like/],
  ['xs4_33\nxs4_33', /^[^\n]*write one like/],
  ['xp9999999999_7', /write one like/],
  ['xs4_33y', /middle of a run/],
  ['xs4_0zw', /no live cell/],
])('refuses %j', (code, cause) => {
  expect(() => decodeApgcode(code)).toThrow(InputError);
  expect(() => decodeApgcode(code)).toThrow(cause);
});

test('refuses a code past the size limit in one short line', () => {
  expect(() => decodeApgcode(`xp2_${'v'.repeat(MAX_APGCODE_LENGTH)}`)).toThrow(
    /^.{0,100}longer than 1000000/,
  );
});
