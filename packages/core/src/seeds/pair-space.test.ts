import { describe, expect, it } from 'vitest';
import { decodeApgcode } from '../objects/apgcode.ts';
import { ORIENTATIONS, orient } from '../orientation.ts';
import { atOrigin, patternOf, translate } from '../pattern.ts';
import { NEIGHBOURS } from '../rule.ts';
import { parseRule } from '../rule-text.ts';
import { advance } from '../step.ts';
import { normaliseSpace, seedSpace } from './description.ts';
import { seedsOf } from './seeds.fixture.ts';

const pair = (a, b, rule = 'knight') => ({ kind: 'pair', a, b, rule });
const REACH = 20;

function bruteForce({ a, b, rule: ruleText }, phases, period) {
  const rule = parseRule(ruleText);
  const steps = [[0, 0], ...NEIGHBOURS[rule.neighbourhood]];
  const swayed = (cells) => patternOf(cells.flatMap(([x, y]) => steps.map(([u, v]) => [x + u, y + v])));
  const trackOf = (cells) => Array.from({ length: period }, (_, at) => swayed(advance(cells, at, rule)));
  const fixed = trackOf(decodeApgcode(a)).map((cells) => new Set(cells.map(([x, y]) => x + 100 * y)));
  const poses = ORIENTATIONS.flatMap((orientation) =>
    phases.map((phase) => atOrigin(orient(advance(decodeApgcode(b), phase, rule), orientation))),
  );
  const seeds = [];
  for (const pose of new Map(poses.map((cells) => [String(cells), cells])).values()) {
    const track = trackOf(pose);
    for (let dy = -REACH; dy <= REACH; dy++) {
      for (let dx = -REACH; dx <= REACH; dx++) {
        if (track.some((cells, at) => cells.some(([x, y]) => fixed[at].has(x + dx + 100 * (y + dy)))))
          seeds.push(patternOf([...decodeApgcode(a), ...translate(pose, dx, dy)]));
      }
    }
  }
  return seeds;
}

describe('pairs', () => {
  it.each([
    [pair('xs4_1428', 'xs4_4h4'), [0], 1],
    [pair('xp2_1aw1', 'xp3_205mm502'), [0], 6],
    [pair('xp4_1ka8z4j4', 'xp6_0s5sz1'), [0, 1], 12],
    [pair('xp2_7', 'xp2_7e', 'B3/S23'), [0, 1], 2],
  ])('%j are those that brute force finds, in its order', (description, phases, period) => {
    const seeds = seedsOf(description).map(String);
    expect(seeds.length).toBeGreaterThan(100);
    expect(seeds).toEqual(bruteForce(description, phases, period).map(String));
  });

  it('are normalised with the lesser code first', () => {
    expect(normaliseSpace(pair('xs4_4h4', 'xp2_1aw1'))).toEqual(pair('xp2_1aw1', 'xs4_4h4'));
  });

  it('need objects of the rule that stay put', () => {
    expect(() => seedSpace(pair('xq4_153', 'xs4_33', 'B3/S23'))).toThrow(/use a collide search/);
    expect(() => seedSpace(pair('xs4_33', 'xs4_4h4'))).toThrow(/not an object/);
  });
});
