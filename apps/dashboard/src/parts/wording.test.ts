import { expect, test } from 'vitest';
import { duration, objectName, percent } from './wording.ts';

test.each([
  [0.4, 'under 1 s'],
  [59.9, '59 s'],
  [60, '1 min'],
  [12_000, '3 h 20 min'],
  [90_000, '1 d 1 h'],
  [4e10, '1,267 years'],
])('%d seconds read as %s', (seconds, text) => {
  expect(duration(seconds)).toBe(text);
});

test('only all is 100% and only nothing is 0%', () => {
  expect([0, 1e-9, 0.5, 0.99999, 1].map(percent)).toEqual(['0%', '<0.1%', '50%', '99.9%', '100%']);
});

test('a period-1 pattern that moves is a glider, whichever way it goes', () => {
  expect(objectName({ period: 1, dx: 0, dy: 0 })).toBe('Still life');
  expect(objectName({ period: 1, dx: 0, dy: -1 })).toBe('(1,0)c/1 glider');
  expect(objectName({ period: 3, dx: -1, dy: 2 })).toBe('(2,1)c/3 glider');
});
