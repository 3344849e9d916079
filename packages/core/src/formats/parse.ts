import { InputError } from '../input-error.ts';
import { figure } from '../wording.ts';
import { decodeLines } from './decode-text.ts';
import { findPatterns } from './find-patterns.ts';
import { withoutMarkup } from './forum-markup.ts';
import { LineReader, type ParsedPattern } from './line-reader.ts';
import { plainText, quoted } from './plain-text.ts';
import { MAX_PATTERNS } from './size-limits.ts';

const FORMATS = 'RLE, plaintext, Life 1.05 or 1.06, an X/O grid, a JSON list of cells, or an apgcode';

function readEmbedded(text: string): ParsedPattern {
  return parse(text, 'in a JSON string');
}

function read(input: string | Uint8Array, source: string, expectsMany: boolean): ParsedPattern[] {
  const reader = new LineReader(decodeLines(input, source).map(withoutMarkup), source);
  const first = reader.skipBlank(0);
  if (first === reader.lines.length) throw new InputError(`${plainText(source)} is empty; give ${FORMATS}`);
  const patterns: ParsedPattern[] = [];
  for (const { pattern, index } of findPatterns(reader, { expectsMany, readEmbedded })) {
    if (!expectsMany && patterns.length > 0) {
      reader.fail('more than one pattern, where one is expected; give them one at a time', index);
    }
    if (patterns.push(pattern) > MAX_PATTERNS) {
      reader.fail(`more patterns than the size limit of ${figure(MAX_PATTERNS)}`, index);
    }
  }
  if (patterns.length === 0) {
    reader.fail(`no pattern in the text that starts ${quoted(reader.lineAt(first))}; give ${FORMATS}`, first);
  }
  return patterns;
}

/** The one pattern in a text of any format. `source` names the file in errors. */
export function parse(input: string | Uint8Array, source = 'input'): ParsedPattern {
  return read(input, source, false)[0]!;
}

/** Every pattern in a text, in order; at least one. */
export function parseAll(input: string | Uint8Array, source = 'input'): ParsedPattern[] {
  return read(input, source, true);
}
