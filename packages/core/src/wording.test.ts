import { expect, test } from 'vitest';
import { duration, figure, roughly, share } from './wording.ts';

test('a figure keeps every digit', () => {
  expect([0, 999, 1000, 2 ** 53 - 1].map(figure)).toEqual(['0', '999', '1,000', '9,007,199,254,740,991']);
});

test('a rough figure rounds up into the next prefix', () => {
  expect([0.333, 9994, 12_345, 999_600, 2_414_000].map(roughly)).toEqual([
    '0.33',
    '9,994',
    '12.3k',
    '1M',
    '2.41M',
  ]);
});

test('a share is 0% only for none, and 100% only for all', () => {
  expect([0, 1e-9, 0.99999, 1].map(share)).toEqual(['0.0%', '<0.1%', '99.9%', '100.0%']);
});

test('a duration carries into the next unit', () => {
  expect([0.34, 9.96, 59.6, 3599.7, 90_000, 4e10].map(duration)).toEqual([
    '0.3s',
    '10s',
    '1m 0s',
    '1h 0m',
    '1d 1h',
    '1,268 years',
  ]);
});
