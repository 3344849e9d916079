import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyOrientation, anySoup, checkProperty } from '../arbitraries.fixture.ts';
import { readRle } from '../formats/rle-text.ts';
import * as known from '../known-patterns.fixture.ts';
import { orient } from '../orientation.ts';
import { type Pattern, patternOf, translate } from '../pattern.ts';
import { CONWAY_LIFE, KNIGHT_LIFE, NEIGHBOURS, type Rule } from '../rule.ts';
import { parseRule } from '../rule-text.ts';
import { advance, step } from '../step.ts';
import { objectsOf } from './life-object.ts';
import { findMotion, type Motion } from './motion.ts';
import { replayObject } from './replay.ts';
import { separate } from './separate.ts';

const { arrange, BLINKER, BLOCK, GLIDER } = known;

function codesOf(pattern: Pattern, rule: Rule): string[] {
  return objectsOf(pattern, rule, findMotion(pattern, rule, 60)).map(({ code }) => code);
}

test('each object is named under its own period', () => {
  const pattern = arrange([BLOCK], [BLINKER, 10, 5], [known.PENTADECATHLON, 20, 20]);
  expect(codesOf(pattern, CONWAY_LIFE)).toEqual(['xs4_33', 'xp2_7', 'xp15_4r4z4r4']);
  expect(codesOf(arrange([GLIDER], [GLIDER, 6]), CONWAY_LIFE)).toEqual(['xq4_153', 'xq4_153']);
});

test('parts that share neighbours are separate if each manages alone', () => {
  expect(codesOf(readRle('2ob2o$2ob2o!'), CONWAY_LIFE)).toEqual(['xs4_33', 'xs4_33']);
});

test('a part that only prevents a birth belongs to the object', () => {
  expect(codesOf(readRle('2o$2o2$4o$o2bo!'), CONWAY_LIFE)).toEqual(['xs10_32qr']);
});

test('an object may be in distant pieces', () => {
  expect(codesOf(known.QUEEN_BEE_SHUTTLE, CONWAY_LIFE)).toHaveLength(1);
  expect(codesOf(known.KNIGHT_GLIDER, parseRule('B346/S0157/NK'))).toHaveLength(1);
});

test('in Knight Life, cells that touch may be separate objects', () => {
  const ring = readRle('bo$3bo$o$2bo!');
  const pair = arrange([ring], [ring, 3]);
  expect(separate(pair, KNIGHT_LIFE, findMotion(pair, KNIGHT_LIFE, 1))).toEqual([
    ring,
    translate(ring, 3, 0),
  ]);
});

/** The definition, word for word, for a pattern that stays put: parts really are run apart. */
function separateByDefinition(pattern: Pattern, rule: Rule, period: number): Pattern[] {
  const phases = Array.from({ length: period }, (_, generation) => advance(pattern, generation, rule));
  const partOf = new Map(phases.flatMap((phase, g) => phase.map((cell) => [`${g}:${String(cell)}`, {}])));
  const around = (g: number, [x, y]) =>
    [[0, 0], ...NEIGHBOURS[rule.neighbourhood]].map(([dx, dy]) => `${g}:${x + dx},${y + dy}`);
  const join = (names: string[]) => {
    const [parts, joined] = [new Set(names.map((name) => partOf.get(name))), {}];
    for (const [name, part] of partOf) if (parts.has(part)) partOf.set(name, joined);
  };
  const partsAt = (g: number) =>
    [...new Set(partOf.values())].map((part) =>
      phases[g].filter((cell) => partOf.get(`${g}:${String(cell)}`) === part),
    );

  phases.forEach((phase, g) => {
    for (const cell of phase) join([...around(g, cell), ...around((g + period - 1) % period, cell)]);
  });
  for (;;) {
    const differing = phases.flatMap((phase, g) => {
      const together = step(phase, rule);
      const apart = partsAt(g).flatMap((part) => step(part, rule));
      const [inWhole, inParts] = [new Set(together.map(String)), new Set(apart.map(String))];
      const cells = [...together, ...apart].filter(
        (cell) => inWhole.has(String(cell)) !== inParts.has(String(cell)),
      );
      return cells.map((cell) => around(g, cell));
    });
    if (differing.length === 0) return partsAt(0);
    differing.forEach(join);
  }
}

/** What soups end as, in rules whose ash is crowded. */
const anyAsh = fc
  .tuple(
    anySoup(8),
    fc.constantFrom('B3/S23/NK', 'B3/S23', 'B3/S012/NK', 'B3/S012', 'B36/S125', 'B45/S0123/NK'),
  )
  .map(([soup, text]) => {
    const rule = parseRule(text);
    const ash = advance(soup, 30, rule);
    return { ash, rule, motion: ash.length > 0 ? findMotion(ash, rule, 12) : null };
  })
  .filter(({ motion }) => motion?.dx === 0 && motion.dy === 0) as fc.Arbitrary<{
  ash: Pattern;
  rule: Rule;
  motion: Motion;
}>;

const sorted = (parts: Pattern[]) => parts.map(String).sort();

test('the split is the one that the definition gives, and each object replays', () => {
  checkProperty(
    70,
    fc.property(anyAsh, ({ ash, rule, motion }) => {
      expect(sorted(separate(ash, rule, motion))).toEqual(
        sorted(separateByDefinition(ash, rule, motion.period)),
      );
      for (const object of objectsOf(ash, rule, motion))
        expect(replayObject(object.code, rule)).toEqual(object);
    }),
  );
});

test('the parts evolve alone as in the whole, whatever the phase and orientation', () => {
  checkProperty(
    50,
    fc.property(anyAsh, fc.nat(7), anyOrientation, ({ ash, rule, motion }, generations, orientation) => {
      const later = (pattern: Pattern) => orient(advance(pattern, generations, rule), orientation);
      const parts = separate(ash, rule, motion).map(later);
      expect(patternOf(parts.flat())).toEqual(later(ash));
      expect(sorted(separate(later(ash), rule, motion))).toEqual(sorted(parts));
    }),
  );
});
