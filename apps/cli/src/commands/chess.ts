import { solveBishopText, solveQueensText } from '@knightlife/core';
import type { Command } from 'commander';
import { examples, flag, type SharedFlags, subcommand } from '../arguments/subcommand.ts';
import { readBytes, STANDARD_INPUT, sourceName } from '../files/bytes.ts';
import { print } from '../terminal/output.ts';

type ChessFlags = SharedFlags & { board?: boolean };

async function answer(solve: typeof solveBishopText, path: string, flags: ChessFlags): Promise<string> {
  return solve(await readBytes(path), { board: flags.board && !flags.json, source: sourceName(path) });
}

/** From a line such as `2 F 1 B 5 E 8`, or `Impossible`. */
function bishopCase(line: string): { moves: number | null; squares: string[] } {
  const squares = line.match(/[A-H] [1-8]/g) ?? [];
  return { moves: squares.length > 0 ? squares.length - 1 : null, squares };
}

async function bishop(path: string = STANDARD_INPUT, flags: ChessFlags): Promise<void> {
  const text = await answer(solveBishopText, path, flags);
  if (flags.json) print(JSON.stringify(text.split('\n').filter(Boolean).map(bishopCase)));
  else process.stdout.write(text);
}

async function queens(path: string = STANDARD_INPUT, flags: ChessFlags): Promise<void> {
  print(await answer(solveQueensText, path, flags));
}

export function addChess(program: Command): void {
  const chess = program
    .command('chess')
    .description('Solve the two chess problems that workers are tested with')
    .addHelpText('after', examples(['chess bishop cases.txt', 'chess queens problem.txt --board']));
  const add = (name: string, summary: string, details: string): Command =>
    subcommand(chess, {
      usage: `${name} [FILE]`,
      summary,
      details: `FILE, or standard input, holds ${details}`,
      flags: [flag('--board', 'draw the answer')],
      shared: ['json'],
      examples: [`chess ${name} input.txt`, `chess ${name} --board < input.txt`],
    });
  add(
    'bishop',
    "Find a bishop's shortest way between two squares",
    'a count, then a line such as "F 1 E 8" for each case.',
  ).action(bishop);
  add(
    'queens',
    'Find the queens that attack the king',
    '"queens = [[0,1],[1,0]], king = [0,0]", or those two lists on a line each.',
  ).action(queens);
}
