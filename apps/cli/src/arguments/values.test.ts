import { InputError } from '@knightlife/core';
import { expect, test } from 'vitest';
import { boxSize, fraction, oneOf, percent, seconds, sweepUpTo, wholeNumber } from './values.ts';

const readers = {
  count: wholeNumber(1),
  percent,
  fraction,
  seconds,
  boxSize,
  widths: sweepUpTo(48),
  symmetry: oneOf(['C4_4', 'D2_x']),
};

test.each([
  ['count', '1e6', 1_000_000],
  ['count', '2.5e3', 2500],
  ['count', '1,000,000', 1_000_000],
  ['count', '1_000', 1000],
  ['percent', '0', 0],
  ['percent', '2.5%', 2.5],
  ['fraction', '.25', 0.25],
  ['fraction', '40%', 0.4],
  ['seconds', '90', 90],
  ['seconds', '500ms', 0.5],
  ['seconds', '10m', 600],
  ['seconds', '1h30m', 5400],
  ['seconds', '2 min', 120],
  ['boxSize', '7X4', { width: 7, height: 4 }],
  ['widths', '9', [9]],
  ['widths', '5..7', [5, 6, 7]],
  ['symmetry', 'd2_X', 'D2_x'],
])('%s reads %j', (reader, text, value) => {
  expect(readers[reader](text)).toEqual(value);
});

test.each([
  ['count', ['', '0', '-1', '1.5', '1,5', '0x10', '1e99', 'Infinity', '5 apples']],
  ['percent', ['', '101', '-1', '%']],
  ['fraction', ['0', '1', '50']],
  ['seconds', ['', '0', '0s', '10 parsecs', 'm', '1h30', '-5s']],
  ['boxSize', ['5', '5x', '0x5', '5x5x5', '2.5x3']],
  ['widths', ['0', '49', '9..5', '5..', '1..2..3']],
  ['symmetry', ['C3']],
])('%s refuses %j', (reader, texts) => {
  for (const text of texts) expect(() => readers[reader](text), text).toThrow(InputError);
});
