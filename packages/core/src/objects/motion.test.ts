import { expect, test } from 'vitest';
import { arrange, BLINKER, BLOCK, GLIDER, PENTADECATHLON, PERIOD_FIVE } from '../known-patterns.fixture.ts';
import { CONWAY_LIFE, KNIGHT_LIFE } from '../rule.ts';
import { findMotion, hasFullPeriodCell } from './motion.ts';

test('finds the least period and the displacement', () => {
  expect(findMotion(BLOCK, CONWAY_LIFE, 100)).toEqual({ period: 1, dx: 0, dy: 0 });
  expect(findMotion(GLIDER, CONWAY_LIFE, 100)).toEqual({ period: 4, dx: 1, dy: 1 });
});

test('the greatest period asked for is included', () => {
  expect(findMotion(PERIOD_FIVE, KNIGHT_LIFE, 5)?.period).toBe(5);
  expect(findMotion(PERIOD_FIVE, KNIGHT_LIFE, 4)).toBeNull();
});

test('a pattern that only leads into a cycle has no motion, however long it may take', () => {
  expect(findMotion(BLOCK.slice(1), CONWAY_LIFE, Infinity)).toBeNull();
  expect(findMotion(BLOCK.slice(2), CONWAY_LIFE, Infinity)).toBeNull();
});

test('a period 2 beside a period 15 has no cell of period 30', () => {
  expect(hasFullPeriodCell(PENTADECATHLON, CONWAY_LIFE, 15)).toBe(true);
  expect(hasFullPeriodCell(BLOCK, CONWAY_LIFE, 1)).toBe(true);
  expect(hasFullPeriodCell(BLINKER, CONWAY_LIFE, 4)).toBe(false);
  expect(hasFullPeriodCell(arrange([PENTADECATHLON], [BLINKER, 30]), CONWAY_LIFE, 30)).toBe(false);
});
