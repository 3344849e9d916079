import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyRule, anyScatter, anySoup, checkProperty } from '../arbitraries.fixture.ts';
import { areNeighbours, CONWAY_LIFE } from '../rule.ts';
import { isSmallAndConnected } from './connected.ts';

function isConnectedByPairs(pattern, rule) {
  const reached = new Set(pattern.slice(0, 1));
  for (const [x, y] of reached)
    for (const cell of pattern) if (areNeighbours(rule, cell[0] - x, cell[1] - y)) reached.add(cell);
  return pattern.length > 0 && reached.size === pattern.length;
}

test('a small pattern is connected just if pairs of neighbours link all its cells', () => {
  const outcomes = new Set();
  checkProperty(
    1000,
    fc.property(fc.oneof(anySoup(4), anySoup(7), anyScatter(3), anyScatter(20)), anyRule, (pattern, rule) => {
      const isConnected = isConnectedByPairs(pattern, rule);
      expect(isSmallAndConnected(pattern, rule)).toBe(isConnected);
      outcomes.add(`${rule.neighbourhood} ${isConnected}`);
    }),
  );
  expect(outcomes.size).toBe(4);
});

test('a pattern that fills the grid is judged, and one past it is not small', () => {
  const square = (side) => Array.from({ length: side * side }, (_, at) => [at % side, Math.floor(at / side)]);
  expect(isSmallAndConnected(square(62), CONWAY_LIFE)).toBe(true);
  expect(isSmallAndConnected(square(63), CONWAY_LIFE)).toBe(false);
});
