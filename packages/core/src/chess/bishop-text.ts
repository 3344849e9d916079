import { decodeLines } from '../formats/decode-text.ts';
import { LineReader } from '../formats/line-reader.ts';
import { quoted } from '../formats/plain-text.ts';
import { bishopPath } from './bishop.ts';
import { type ChessTextOptions, drawBoard } from './draw-board.ts';
import { BOARD_SIZE, type Square, sameSquare } from './square.ts';

const FILES = 'ABCDEFGH';
const CASE = /^([A-Z])\s*(\d+)[\s,-]*([A-Z])\s*(\d+)$/;

function readCase(reader: LineReader): [from: Square, to: Square] {
  const parts = CASE.exec(reader.line.toUpperCase());
  if (!parts) reader.fail(`${quoted(reader.line)} is not two squares; write a case like "F 1 E 8"`);
  const square = (file: string, rank: string): Square => {
    if (!FILES.includes(file) || !/^[1-8]$/.test(rank)) {
      reader.fail(`${quoted(`${file} ${rank}`)} is off the board, which runs from A 1 to H 8`);
    }
    return [FILES.indexOf(file), Number(rank) - 1];
  };
  return [square(parts[1]!, parts[2]!), square(parts[3]!, parts[4]!)];
}

/** The count may be left out; one that is given must be right, since a wrong one means a damaged file. */
function readCases(reader: LineReader): [from: Square, to: Square][] {
  const first = (reader.index = reader.skipBlank(0));
  if (reader.isAtEnd) reader.fail('no cases; give a count, then a line like "F 1 E 8" for each', 0);
  const count = /^\d{1,15}$/.test(reader.line) ? Number(reader.lineAt(reader.index++)) : null;
  const cases: [Square, Square][] = [];
  for (; !reader.isAtEnd; reader.index++) if (reader.line !== '') cases.push(readCase(reader));
  if (count !== null && count !== cases.length) {
    reader.fail(`the count is ${count}, but the number of cases after it is ${cases.length}`, first);
  }
  return cases;
}

function formatPath(path: readonly Square[] | null): string {
  if (!path) return 'Impossible';
  return [path.length - 1, ...path.map(([file, rank]) => `${FILES[file]} ${rank + 1}`)].join(' ');
}

/** B is the bishop, 1 and 2 are where its moves end, and x is a target that it cannot reach. */
function drawPath(from: Square, to: Square, path: readonly Square[] | null): string {
  return drawBoard('87654321', FILES, (row, file) => {
    const square: Square = [file, BOARD_SIZE - 1 - row];
    if (sameSquare(square, from)) return 'B';
    const move = path?.findIndex((visited) => sameSquare(visited, square)) ?? -1;
    if (move > 0) return String(move);
    return sameSquare(square, to) ? 'x' : null;
  });
}

/** From a whole input (a count, then lines like `F 1 E 8`) to the whole output, a line for each case. */
export function solveBishopText(
  input: string | Uint8Array,
  { board, source = 'input' }: ChessTextOptions = {},
): string {
  const answers = readCases(new LineReader(decodeLines(input, source), source)).map(([from, to]) => {
    const path = bishopPath(from, to);
    return `${formatPath(path)}\n${board ? drawPath(from, to, path) : ''}`;
  });
  return answers.join(board ? '\n' : '');
}
