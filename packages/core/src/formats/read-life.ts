import type { Cell, Pattern } from '../pattern.ts';
import { CONWAY_LIFE } from '../rule.ts';
import { isComment, type Notes, takeNotes } from './comments.ts';
import type { LineReader } from './line-reader.ts';
import { quoted } from './plain-text.ts';
import { isGridRow, readRow } from './read-grid.ts';

const HEADER = /^#\s*Life\s*1\.0([56])/i;
const BLOCK = /^#P(?![a-z])/i;
const COORDINATES = /^([-+]?\d+)[\s,]+([-+]?\d+)$/;

/** Older Life 1.05 files have no header, and start with their first block. */
export function startsLifeFile(reader: LineReader): boolean {
  const { line, index } = reader;
  return HEADER.test(line) || (BLOCK.test(line) && isGridRow(reader.lineAt(index + 1)));
}

function coordinatesIn(reader: LineReader, text: string): Cell {
  const pair = COORDINATES.exec(text.replaceAll('\u2212', '-'));
  if (!pair) return reader.fail(`${quoted(text)} is not two whole numbers, "x y"`);
  // Adding 0 turns -0 into 0.
  const [x, y] = [Number(pair[1]) + 0, Number(pair[2]) + 0];
  reader.checkCoordinates(x, y);
  return [x, y];
}

/** Calls `read` with each line of data or `#P`, up to the next file, or to prose that no more data follows. */
function forEachLine(reader: LineReader, notes: Notes, data: RegExp, read: (line: string) => void): void {
  let hasData = false;
  for (; !reader.isAtEnd && !HEADER.test(reader.line); reader.index++) {
    const { line } = reader;
    if (/^#N$/i.test(line)) notes.rule = CONWAY_LIFE;
    else if (isComment(line) && !BLOCK.test(line)) takeNotes(reader, notes);
    else if (line !== '') {
      if (hasData && !data.test(line) && !data.test(reader.lineAt(reader.skipBlank(reader.index + 1))))
        return;
      read(line);
      hasData = true;
    }
  }
}

function readBlocks(reader: LineReader, notes: Notes, cells: Cell[]): void {
  let [x, y] = [0, 0];
  forEachLine(reader, notes, /^(?:#P|\S?[.*]|O+(?![a-z ]))/i, (line) => {
    if (BLOCK.test(line)) {
      const position = line.slice(2).trim();
      if (!position && cells.length > 0) reader.fail('a further block needs its position: "#P x y"');
      if (position) [x, y] = coordinatesIn(reader, position);
    } else if (/[^.*O]/i.test(line)) {
      reader.fail(`${quoted(line)} is not a row of "." and "*"`);
    } else {
      readRow(reader, line, /[*O]/gi, [x, y++], cells);
    }
  });
}

function readCoordinates(reader: LineReader, notes: Notes, cells: Cell[]): void {
  forEachLine(reader, notes, /^(?:[-+\u2212]?\d|\S{1,12}\s+-?\d+$)/, (line) => {
    reader.reserve(1);
    cells.push(coordinatesIn(reader, line));
  });
}

/** Reads Life 1.05 (blocks of rows) or Life 1.06 (one cell a line). */
export function readLifeFile(reader: LineReader, notes: Notes): Pattern {
  const start = reader.index;
  const version = HEADER.exec(reader.line)?.[1];
  if (version) reader.index++;
  const cells: Cell[] = [];
  (version === '6' ? readCoordinates : readBlocks)(reader, notes, cells);
  return reader.pattern(cells, start);
}
