import { boundingBox, type Pattern } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { formatRule } from '../rule-text.ts';
import { plainText } from './plain-text.ts';

const LINE_WIDTH = 70;
const TAGGED_COMMENT = /^#(?:[CNO]|CXRLE) /;

function run(length: number, tag: string): string {
  return length === 1 ? tag : `${length}${tag}`;
}

function* runsOf(pattern: Pattern, left: number, top: number): Generator<string> {
  let column = left;
  let row = top;
  for (let index = 0; index < pattern.length; ) {
    const [x, y] = pattern[index]!;
    if (y > row) {
      yield run(y - row, '$');
      column = left;
    }
    if (x > column) yield run(x - column, 'b');
    let length = 1;
    while (pattern[index + length]?.[0] === x + length && pattern[index + length]![1] === y) length++;
    yield run(length, 'o');
    index += length;
    column = x + length;
    row = y;
  }
  yield '!';
}

/**
 * The pattern as Golly writes it, from the corner of its bounding box. Each comment becomes a `#C` line,
 * unless it brings its own `#N`, `#O` or `#CXRLE` tag.
 */
export function writeRle(pattern: Pattern, rule: Rule, comments: readonly string[] = []): string {
  const { x, y, width, height } = boundingBox(pattern);
  const lines = comments.map((comment) =>
    plainText(TAGGED_COMMENT.test(comment) ? comment : `#C ${comment}`),
  );
  lines.push(`x = ${width}, y = ${height}, rule = ${formatRule(rule)}`);
  let line = '';
  for (const item of runsOf(pattern, x, y)) {
    if (line.length + item.length > LINE_WIDTH) {
      lines.push(line);
      line = '';
    }
    line += item;
  }
  return `${lines.join('\n')}\n${line}\n`;
}
