import { decodeApgcode } from '../objects/apgcode.ts';
import type { Pattern } from '../pattern.ts';
import type { Notes } from './comments.ts';
import type { LineReader, ParsedPattern } from './line-reader.ts';
import { quoted } from './plain-text.ts';

/**
 * A code that starts its line, or is in the address of its page on Catagolue. That site's codes for what has
 * no fixed cells (yl, ov, zz) match too, so that they are refused instead of dropped from a list.
 */
const CODE_LINE = /^(?:https?:\S*\/)?["']?((?:x[a-z]?\d*|yl\d+|ov|zz)_[^\s,;:/"']*)(.*)/i;
/** An ellipsis is taken along, so that a code cut short is refused. */
const CODE_IN_PROSE = /\bx[spq]\d+_[\da-z]+…?/gi;
const RULE_IN_PROSE = /\b(?:B\d*\/S[-\w/:]*|Knight Life\b)/i;
const RULE_AFTER_CODE = /^(?:\/|[\s,;]+(?=[BR]\d|knight\b))(\S+)/i;

export function startsWithApgcode(line: string): boolean {
  return CODE_LINE.test(line);
}

function apgcodesIn(line: string): string[] {
  return line.match(CODE_IN_PROSE) ?? [];
}

export function cellsOfApgcode(reader: LineReader, code: string, index = reader.index): Pattern {
  const cells = reader.locate(() => decodeApgcode(code.toLowerCase()), index);
  reader.reserve(cells.length, index);
  return cells;
}

/** The codes mentioned in a sentence or a row of a table, with the rule if that is mentioned too. */
export function mentionedPatterns(reader: LineReader): ParsedPattern[] {
  const { line } = reader;
  const spelling = RULE_IN_PROSE.exec(line)?.[0];
  return apgcodesIn(line).map((code) => ({
    cells: cellsOfApgcode(reader, code),
    rule: spelling ? reader.rule(spelling) : null,
    name: null,
  }));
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
