import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyScatter, checkProperty } from './arbitraries.fixture.ts';
import { BLINKER, BLOCK, GLIDER } from './known-patterns.fixture.ts';
import { atOrigin, boundingBox, displacement, patternOf, samePattern, translate } from './pattern.ts';

test('a pattern lists each cell once, in reading order', () => {
  // biome-ignore format: one pattern a line
  expect(patternOf([[10, 1], [2, 1], [5, -1], [2, 1]])).toEqual([[5, -1], [2, 1], [10, 1]]);
});

test('the bounding box is the least that holds every cell', () => {
  expect(boundingBox(translate(GLIDER, -7, 4))).toEqual({ x: -7, y: 4, width: 3, height: 3 });
  expect(boundingBox([])).toEqual({ x: 0, y: 0, width: 0, height: 0 });
});

test('displacement undoes translate', () => {
  checkProperty(
    100,
    fc.property(anyScatter(9), fc.integer(), fc.integer(), (pattern, dx, dy) => {
      const moved = translate(pattern, dx, dy);
      expect(displacement(pattern, moved)).toEqual({ dx, dy });
      expect(samePattern(pattern, moved)).toBe(dx === 0 && dy === 0);
      expect(atOrigin(moved)).toEqual(atOrigin(pattern));
      expect(boundingBox(atOrigin(moved))).toMatchObject({ x: 0, y: 0 });
    }),
  );
});

test('different shapes have no displacement', () => {
  expect(displacement(BLOCK, BLINKER)).toBeNull();
  expect(displacement(BLOCK, GLIDER.slice(1))).toBeNull();
  expect(samePattern(BLOCK.slice(0, 3), BLOCK)).toBe(false);
});
