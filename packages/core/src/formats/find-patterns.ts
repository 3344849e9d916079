import type { Pattern } from '../pattern.ts';
import { isComment, isRuleLine, type Notes, takeNotes } from './comments.ts';
import type { LineReader, ParsedPattern } from './line-reader.ts';
import { apgcodesIn, cellsOfApgcode, readApgcodeLine, startsWithApgcode } from './read-apgcode.ts';
import { isCsvHeader, readCsv } from './read-csv.ts';
import { checkIsOneGrid, endOfGrid, isGridRow, readGrid } from './read-grid.ts';
import { type ReadEmbedded, readJson, startsJson } from './read-json.ts';
import { readLifeFile, startsLifeFile } from './read-life.ts';
import { hasOnlyRuns, isBareRle, isRleHeader, readRleBlock } from './read-rle.ts';

export interface Finding {
  readonly pattern: ParsedPattern;
  /** The index of its first line. */
  readonly index: number;
  /** It may be just part of the prose ("...", "***", "bob"), so it counts only if nothing else is found. */
  readonly isFaint: boolean;
}

export interface FindOptions {
  readonly expectsMany: boolean;
  readonly readEmbedded: ReadEmbedded;
}

/** One row, or only dots, with no "!" line above to declare it a pattern. */
function isOrnament(reader: LineReader, isDeclared: boolean): boolean {
  const rows = reader.lines.slice(reader.index, endOfGrid(reader)).filter(Boolean);
  return !isDeclared && (rows.length === 1 || rows.every((row) => !/[^.\s]/.test(row)));
}

/** Walks the text from top to bottom, telling each pattern's format by its first line and passing over prose. */
export function* findPatterns(reader: LineReader, options: FindOptions): Generator<Finding> {
  let notes: Notes = {};
  let isDeclared = false;
  let lastEnd = 0;
  const noted = (cells: Pattern): ParsedPattern[] => [
    { cells, rule: notes.rule ?? null, name: notes.name ?? null },
  ];

  while (!reader.isAtEnd) {
    const { line, index } = reader;
    let patterns: Iterable<ParsedPattern>;
    let isFaint = false;
    if (line === '') {
      reader.index++;
      continue;
    } else if (startsLifeFile(reader)) {
      patterns = noted(readLifeFile(reader, notes));
    } else if (isComment(line) || isRuleLine(line)) {
      takeNotes(reader, notes);
      isDeclared ||= line.startsWith('!');
      reader.index++;
      continue;
    } else if (startsJson(line)) {
      patterns = readJson(reader, options.readEmbedded);
    } else if (isCsvHeader(line)) {
      patterns = readCsv(reader);
    } else if (startsWithApgcode(line)) {
      patterns = noted(readApgcodeLine(reader, notes));
    } else if (isRleHeader(line)) {
      patterns = noted(readRleBlock(reader, notes));
    } else if (isBareRle(line)) {
      while (reader.index > lastEnd && hasOnlyRuns(reader.lineAt(reader.index - 1))) reader.index--;
      patterns = noted(readRleBlock(reader, notes));
    } else if (isGridRow(line)) {
      isFaint = isOrnament(reader, isDeclared);
      if (options.expectsMany && !isDeclared && !isFaint) checkIsOneGrid(reader);
      patterns = noted(readGrid(reader));
    } else if (/^b*o[bo]*$/.test(line) && !hasOnlyRuns(reader.lineAt(index + 1).replace('!', ''))) {
      isFaint = true;
      patterns = noted(readRleBlock(reader, notes));
    } else {
      for (const code of apgcodesIn(line))
        yield { pattern: noted(cellsOfApgcode(reader, code))[0]!, index, isFaint: true };
      reader.index++;
      continue;
    }
    for (const pattern of patterns) yield { pattern, index, isFaint };
    if (!isFaint) notes = {};
    isDeclared = false;
    lastEnd = reader.index;
  }
}
