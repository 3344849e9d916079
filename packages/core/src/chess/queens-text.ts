import * as z from 'zod';
import { decodeLines } from '../formats/decode-text.ts';
import { LineReader } from '../formats/line-reader.ts';
import { quoted } from '../formats/plain-text.ts';
import { type ChessTextOptions, drawBoard } from './draw-board.ts';
import { attackingQueens } from './queens.ts';
import { includesSquare, isOnBoard, type Square, sameSquare } from './square.ts';

const EXAMPLE = 'queens = [[0,1],[1,0]], king = [0,0]';
const LONGEST_PROBLEM = 10_000;
const LABELS = '01234567';
/** A list of lists, or a plain list, perhaps with a name before it. */
const LIST = /(?:"?(queens|king)"?\s*[=:]\s*)?(\[(?:[^[\]]|\[[^[\]]*\])*\])/gi;
const BETWEEN_LISTS = /[^\s,;{}]/;

const Pair = z.tuple([z.number(), z.number()]);

interface List {
  readonly name: string | undefined;
  readonly text: string;
  /** Of its first line. */
  readonly index: number;
}

function findLists(reader: LineReader): { queens: List; king: List } {
  const text = reader.lines.join('\n').replace(/^(\s*)input:?/i, '$1');
  if (text.length > LONGEST_PROBLEM) reader.fail(`too long for one problem; write one like ${EXAMPLE}`);
  const indexAt = (position: number): number => text.slice(0, position).split('\n').length - 1;
  const stray = text.replace(LIST, (list) => ' '.repeat(list.length)).search(BETWEEN_LISTS);
  if (stray >= 0) {
    reader.fail(`unexpected ${quoted(text.slice(stray).split('\n')[0]!)}; write ${EXAMPLE}`, indexAt(stray));
  }
  const lists = [...text.matchAll(LIST)].map((match) => ({
    name: match[1]?.toLowerCase(),
    text: match[2]!,
    index: indexAt(match.index),
  }));
  const [queens, king, extra] = lists[0]?.name === 'king' && lists.length === 2 ? lists.toReversed() : lists;
  if (!queens || !king || extra || queens.name === 'king' || king.name === 'queens') {
    return reader.fail(
      `expected the queens and then the king, once each; write ${EXAMPLE}`,
      lists.at(-1)?.index,
    );
  }
  return { queens, king };
}

function readList<T>(reader: LineReader, list: List, schema: z.ZodType<T>, expected: string): T {
  try {
    return schema.parse(JSON.parse(list.text));
  } catch {
    return reader.fail(`${quoted(list.text)} is not ${expected}`, list.index);
  }
}

function readProblem(reader: LineReader): { queens: Square[]; king: Square } {
  const lists = findLists(reader);
  const queens = readList(
    reader,
    lists.queens,
    z.array(Pair).min(1),
    'a list of 1 to 63 queens, like [[0,1],[1,0]]',
  );
  const king = readList(reader, lists.king, Pair, "the king's square, like [0,0]");
  const pieces = [...queens, king];
  for (const [order, square] of pieces.entries()) {
    const { index } = square === king ? lists.king : lists.queens;
    const name = `[${square.join(',')}]`;
    if (!isOnBoard(square)) reader.fail(`${name} is off the board; use whole numbers from 0 to 7`, index);
    if (includesSquare(pieces.slice(0, order), square))
      reader.fail(`two pieces stand on ${name}; move one`, index);
  }
  return { queens, king };
}

/** From a whole input (the queens and the king, in JSON) to the whole output: the attackers, as a JSON list. */
export function solveQueensText(
  input: string | Uint8Array,
  { board, source = 'input' }: ChessTextOptions = {},
): string {
  const { queens, king } = readProblem(new LineReader(decodeLines(input, source), source));
  const attackers = attackingQueens(queens, king).toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const markAt = (...square: Square): string | null => {
    if (sameSquare(square, king)) return 'K';
    if (includesSquare(attackers, square)) return 'Q';
    return includesSquare(queens, square) ? 'q' : null;
  };
  return `${JSON.stringify(attackers)}\n${board ? drawBoard(LABELS, LABELS, markAt) : ''}`;
}
