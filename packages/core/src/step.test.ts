import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyOrientation, anyRule, anySoup, checkProperty } from './arbitraries.fixture.ts';
import { GLIDER, PERIOD_FIVE } from './known-patterns.fixture.ts';
import { orient } from './orientation.ts';
import { type Cell, translate } from './pattern.ts';
import { CONWAY_LIFE } from './rule.ts';
import { advance, step } from './step.ts';

test("Sicherman's period 5 has its published populations", () => {
  expect([0, 1, 2, 3, 4].map((generations) => advance(PERIOD_FIVE, generations).length)).toEqual([
    18, 20, 16, 14, 16,
  ]);
  expect(advance(PERIOD_FIVE, 5)).toEqual(PERIOD_FIVE);
});

test("Conway's glider flies as well a billion cells from the origin", () => {
  expect(advance(translate(GLIDER, 1e9, -1e9), 4, CONWAY_LIFE)).toEqual(translate(GLIDER, 1e9 + 1, 1 - 1e9));
});

test('each cell obeys the rule, with its neighbours told by their distance', () => {
  checkProperty(
    100,
    fc.property(anySoup(6), anyRule, (soup, rule) => {
      const squaredDistances = rule.neighbourhood === 'knight' ? [5] : [1, 2];
      const expected: Cell[] = [];
      for (let y = -3; y < 9; y++) {
        for (let x = -3; x < 9; x++) {
          const distances = soup.map((cell) => (cell[0] - x) ** 2 + (cell[1] - y) ** 2);
          const neighbours = distances.filter((distance) => squaredDistances.includes(distance)).length;
          if ((distances.includes(0) ? rule.survival : rule.birth).includes(neighbours))
            expected.push([x, y]);
        }
      }
      expect(step(soup, rule)).toEqual(expected);
    }),
  );
});

test('stepping commutes with every orientation', () => {
  checkProperty(
    50,
    fc.property(anySoup(6), anyRule, anyOrientation, (soup, rule, orientation) => {
      expect(step(orient(soup, orientation), rule)).toEqual(orient(step(soup, rule), orientation));
    }),
  );
});

test('far parts step together as they do alone, on the grid and off it', () => {
  const distances = fc.constantFrom(20, 400, 1e9);
  checkProperty(
    100,
    fc.property(anySoup(6), anySoup(6), distances, anyRule, (near, other, distance, rule) => {
      const far = translate(other, -distance, distance);
      expect(step([...near, ...far], rule)).toEqual([...step(near, rule), ...step(far, rule)]);
    }),
  );
});
