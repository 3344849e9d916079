import type { Pattern } from '../pattern.ts';
import { isComment } from './comments.ts';
import { decodeLines } from './decode-text.ts';
import { LineReader } from './line-reader.ts';
import { readRleBlock, skipRemarks } from './read-rle.ts';

/** The cells of a text that is one RLE pattern, such as `writeRle` gives. `parse` is for users' files. */
export function readRle(text: string): Pattern {
  const reader = new LineReader(decodeLines(text, 'RLE'), 'RLE');
  while (!reader.isAtEnd && (reader.line === '' || isComment(reader.line))) reader.index++;
  if (reader.isAtEnd) reader.fail('no pattern', 0);
  const cells = readRleBlock(reader, {});
  skipRemarks(reader);
  const rest = reader.skipBlank(reader.index);
  if (rest < reader.lines.length) reader.fail('more than one pattern, where one is expected', rest);
  return cells;
}
