import { expect, test } from 'vitest';
import { knowledgeAt, nextWidth } from './widths.ts';

const blank = { parity: null, widestNone: null, narrowestFound: null, undecided: [] };
const along = (row) => [1, 2, 3, 4, 5, 6].map((width) => knowledgeAt({ ...blank, ...row }, width));

test('"none" holds for narrower strips and "found" for wider ones', () => {
  expect(along({ widestNone: 2, undecided: [4], narrowestFound: 5 })).toEqual([
    'none',
    'none',
    'open',
    'undecided',
    'found',
    'found',
  ]);
});

test('a symmetric search says nothing about widths of the other parity', () => {
  expect(along({ parity: 'odd', widestNone: 3 })).toEqual(['none', null, 'none', null, 'open', null]);
});

test.each([
  [{ widestNone: 8 }, 9],
  [{ widestNone: 8, narrowestFound: 9 }, null],
  [{ parity: 'even', widestNone: 18, narrowestFound: 22 }, 20],
  [{ parity: 'even', widestNone: 20, narrowestFound: 22 }, null],
  [{ narrowestFound: 9 }, 8],
  [{ undecided: [12] }, 11],
  [{}, null],
])('after %j the width to try is %s', (row, width) => {
  expect(nextWidth({ ...blank, ...row })).toBe(width);
});
