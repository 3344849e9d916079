import { decodeApgcode } from '../objects/apgcode.ts';
import type { Pattern } from '../pattern.ts';
import type { Notes } from './comments.ts';
import type { LineReader } from './line-reader.ts';
import { quoted } from './plain-text.ts';

/** A code that starts its line, ends a list marker, or is in the address of its page on Catagolue. */
const CODE_LINE = /^(?:[-*]\s+|\d+[.)]\s+|https?:\S*\/)?["']?(x[spq]\d+_[^\s,;:/"']*)(.*)/i;
const CODE_IN_PROSE = /\bx[spq]\d+_[\da-z]+/gi;
const RULE_AFTER_CODE = /^(?:\/|[\s,;]+(?=[BR]\d|knight\b))(\S+)/i;

export function startsWithApgcode(line: string): boolean {
  return CODE_LINE.test(line);
}

/** The codes mentioned anywhere in a line. */
export function apgcodesIn(line: string): string[] {
  return line.match(CODE_IN_PROSE) ?? [];
}

export function cellsOfApgcode(reader: LineReader, code: string, index = reader.index): Pattern {
  const cells = reader.locate(() => decodeApgcode(code.toLowerCase()), index);
  reader.reserve(cells.length, index);
  return cells;
}

/** Reads a line with one code, perhaps followed by its rule. */
export function readApgcodeLine(reader: LineReader, notes: Notes): Pattern {
  const [, code, rest] = CODE_LINE.exec(reader.line)!;
  const [another] = apgcodesIn(rest!);
  if (another) reader.fail(`${quoted(another)} is a second apgcode on this line; write one a line`);
  const rule = RULE_AFTER_CODE.exec(rest!)?.[1];
  if (rule) notes.rule = reader.rule(rule);
  const cells = cellsOfApgcode(reader, code!.replace(/\.$/, ''));
  reader.index++;
  return cells;
}
