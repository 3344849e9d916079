import { expect, test } from 'vitest';
import { objectName } from './wording.ts';

test('a period-1 pattern that moves is a glider, whichever way it goes', () => {
  expect(objectName({ period: 1, dx: 0, dy: 0 })).toBe('Still life');
  expect(objectName({ period: 1, dx: 0, dy: -1 })).toBe('(1,0)c/1 glider');
  expect(objectName({ period: 3, dx: -1, dy: 2 })).toBe('(2,1)c/3 glider');
});
