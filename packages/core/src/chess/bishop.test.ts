import { expect, it } from 'vitest';
import { refusalOf } from '../formats/patterns.fixture.ts';
import { bishopPath } from './bishop.ts';
import { solveBishopText } from './bishop-text.ts';
import { isShortestBishopPath } from './checkers.ts';
import { ALL_SQUARES } from './square.ts';

it('finds a legal, shortest way in all 4,096 cases', () => {
  const byMoves = { impossible: 0, 0: 0, 1: 0, 2: 0 };
  for (const from of ALL_SQUARES) {
    for (const to of ALL_SQUARES) {
      const path = bishopPath(from, to);
      expect(isShortestBishopPath(from, to, path)).toBe(true);
      byMoves[path ? path.length - 1 : 'impossible']++;
    }
  }
  expect(byMoves).toEqual({ impossible: 2048, 0: 64, 1: 560, 2: 1424 });
});

// biome-ignore format: one case a line
it.each([
  ['a false "impossible"', [0, 0], [2, 2], null],
  ['a way between colours', [0, 0], [0, 1], [[0, 0], [0, 1]]],
  ['a detour', [0, 0], [2, 2], [[0, 0], [1, 1], [2, 2]]],
  ['a turn off the board', [0, 0], [2, 0], [[0, 0], [1, -1], [2, 0]]],
  ["a rook's move", [0, 0], [2, 0], [[0, 0], [1, 0], [2, 0]]],
  ['another start', [0, 0], [2, 2], [[1, 1], [2, 2]]],
  ['another end', [0, 0], [2, 2], [[0, 0], [1, 1]]],
  ['no squares', [0, 0], [0, 0], []],
])('the checker rejects %s', (_, from, to, answer) => {
  expect(isShortestBishopPath(from, to, answer)).toBe(false);
});

it.each([
  '3\nE 2 E 3\nF 1 E 8\nA 3 A 3\n',
  '\ufeff\r\n3\r\n\r\ne2 e3\r\n f 1\te 8 \r\na3a3',
  'E2 E3\nF1 E8\nA3 A3',
])('answers %j', (input) => expect(solveBishopText(input)).toBe('Impossible\n2 F 1 B 5 E 8\n0 A 3\n'));

it('draws the way', () => {
  expect(solveBishopText('f1 e8', { board: true }).split('\n')).toEqual([
    '2 F 1 B 5 E 8',
    '8  . . . . 2 . . .',
    '7  . . . . . . . .',
    '6  . . . . . . . .',
    '5  . 1 . . . . . .',
    '4  . . . . . . . .',
    '3  . . . . . . . .',
    '2  . . . . . . . .',
    '1  . . . . . B . .',
    '   A B C D E F G H',
    '',
  ]);
});

it.each([
  ['', 'line 1: no cases'],
  ['2\nA 1 B 2', 'line 1: the count is 2'],
  ['1\nA 1 B 2\nA 1 B 2', 'line 1: the count is 1'],
  ['1\nA 1 I 2', 'line 2: "I 2" is off the board'],
  ['1\nA 10 B 2', 'line 2: "A 10" is off the board'],
  ['1\n\nA 1 B', 'line 3: "A 1 B" is not two squares'],
])('refuses %j', (input, message) => {
  expect(refusalOf(() => solveBishopText(input, { source: 'in' }))).toContain(`in, ${message}`);
});
