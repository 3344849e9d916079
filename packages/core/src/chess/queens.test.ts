import fc from 'fast-check';
import { expect, it } from 'vitest';
import { refusalOf, SEEDED } from '../formats/patterns.fixture.ts';
import { areAttackingQueens } from './checkers.ts';
import { attackingQueens } from './queens.ts';
import { solveQueensText } from './queens-text.ts';
import { ALL_SQUARES } from './square.ts';

it('agrees with brute force over all pairs, which accepts no other answer', () => {
  fc.assert(
    fc.property(fc.shuffledSubarray([...ALL_SQUARES], { minLength: 2 }), ([king, ...queens]) => {
      const answer = attackingQueens(queens, king);
      expect(areAttackingQueens(queens, king, answer.toReversed())).toBe(true);
      const [first] = queens;
      const toggled = answer.includes(first) ? answer.filter((queen) => queen !== first) : [...answer, first];
      expect(areAttackingQueens(queens, king, toggled)).toBe(false);
      expect(
        areAttackingQueens(
          queens,
          king,
          answer.map(() => answer[0]),
        ),
      ).toBe(answer.length < 2);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

it.each([
  ['[[0,1],[1,0],[4,0],[0,4],[3,3],[2,4]]', '[0,0]', '[[0,1],[1,0],[3,3]]'],
  ['[[0,0],[1,1],[2,2],[3,4],[3,5],[4,4],[5,6]]', '[3,3]', '[[2,2],[3,4],[4,4]]'],
  [
    '[[5,6],[7,7],[2,1],[0,7],[1,6],[5,1],[3,7],[0,3],[4,0],[1,2],[6,3],[5,0]]',
    '[0,4]',
    '[[0,3],[0,7],[3,7],[4,0]]',
  ],
  ['[[1,2]]', '[0,4]', '[]'],
])('answers %s against %s in every layout', (queens, king, attackers) => {
  for (const input of [
    `${queens}\r\n\r\n${king}\r\n`,
    `Input: queens = ${queens}, king = ${king}`,
    `KING = ${king}\nQUEENS = ${queens}`,
    JSON.stringify({ queens: JSON.parse(queens), king: JSON.parse(king) }, null, 2),
  ]) {
    expect(solveQueensText(input)).toBe(`${attackers}\n`);
  }
});

it('draws attackers in capitals', () => {
  const lines = solveQueensText('[[0,2],[0,4],[1,0]]\n[0,0]', { board: true }).split('\n');
  expect(lines.slice(0, 3)).toEqual(['[[0,2],[1,0]]', '0  K . Q . q . . .', '1  Q . . . . . . .']);
});

it.each([
  ['[[0,1]]', 'line 1: expected the queens and then the king'],
  ['[]\n[0,0]', 'line 1: "[]" is not a list of 1 to 63 queens'],
  ['[[0,1]]\n[0]', 'line 2: "[0]" is not the king'],
  ['[[0,8]]\n[0,0]', 'line 1: [0,8] is off the board'],
  ['[[0,1]]\n[0.5,0]', 'line 2: [0.5,0] is off the board'],
  ['[[0,1],[0,1]]\n[0,0]', 'line 1: two pieces stand on [0,1]'],
  ['[[0,1]]\n[0,1]', 'line 2: two pieces stand on [0,1]'],
  ['[[0,1]]\n[0,0', 'line 2: unexpected "[0,0"'],
])('refuses %j', (input, message) => {
  expect(refusalOf(() => solveQueensText(input))).toContain(message);
});
