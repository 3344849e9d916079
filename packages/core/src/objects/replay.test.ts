import { expect, test } from 'vitest';
import { InputError } from '../input-error.ts';
import { CONWAY_LIFE, KNIGHT_LIFE } from '../rule.ts';
import { decodeApgcode } from './apgcode.ts';
import { findMotion } from './motion.ts';
import { replayObject } from './replay.ts';

test.each([
  ['xs4_33', 'still-life', 4],
  ['xp15_4r4z4r4', 'oscillator', 12],
  ['xq4_153', 'glider', 5],
  ['xq4_6frc', 'glider', 9],
])('%s: %s of least population %i, and moves as its own cells do', (code, kind, population) => {
  const motion = findMotion(decodeApgcode(code), CONWAY_LIFE, 15);
  expect(replayObject(code, CONWAY_LIFE)).toEqual({ code, kind, population, ...motion });
});

test.each([
  ['a wrong population', 'xs5_33', /is "xs4_33"/],
  ['a wrong kind', 'xp4_153', /is "xq4_153"/],
  ['a multiple of the period', 'xp1000000_7', /is "xp2_7"/],
  ['another orientation', 'xp2_111', /is "xp2_7"/],
  ['leading space', 'xs4_033', /is "xs4_33"/],
  ['too short a period', 'xq2_153', /not back at generation 2/],
  ['a pattern that dies', 'xp1000000_1', /not back/],
  ['two objects', 'xs8_rr', /2 separate objects/],
  ['an absurd period', 'xp999999999_273', /past the limit of 1000000/],
])('refuses %s', (_, code, cause) => {
  expect(() => replayObject(code, CONWAY_LIFE)).toThrow(InputError);
  expect(() => replayObject(code, CONWAY_LIFE)).toThrow(cause);
});

test("refuses another rule's object", () => {
  expect(() => replayObject('xs4_33', KNIGHT_LIFE)).toThrow(/not an object of R2,C0,S2-3,B3,N@54422A/);
});

test('gives up on a code with too many cells to step', () => {
  expect(() => replayObject(`xp1000000_${'v'.repeat(400_001)}`, CONWAY_LIFE)).toThrow(
    /limit of 2000000 cells/,
  );
});
