const QUOTE_MARKS = /^[>\s]*>/;
/** Before runs, "2. " would otherwise be two dead cells. */
const LIST_MARK = /^\s*(?:\d+[.)]|[-*•])\s+(?=[\dbo]+[$!]|x[spq]\d)/i;
const CODE_MARKS = /^\s*(?:```|~~~)\w*$|`+|\[\/?(?:code|quote)(?:=[^\]]{0,80})?\]|<\/?(?:pre|code)>/gi;
/** An RLE header, a JSON list of cells or runs, on the same line as the words that introduce it. */
const PATTERN_START =
  /\bx ?= ?\d+, ?y ?= ?\d+, ?rule ?=|\[ ?\[ ?-?\d|(?<=: )(?:x ?= ?\d+, ?y ?= ?\d+$|[\dbo]+\$[\dbo$]+(?:!|$))/i;

/** The line without what forums, mail and Markdown wrap around a pattern. */
export function withoutMarkup(line: string): string {
  if (!/[a-z>`~]/i.test(line) || /^\s*["{]/.test(line)) return line;
  const bare = line.replace(QUOTE_MARKS, '').replace(CODE_MARKS, '').replace(LIST_MARK, '').trimEnd();
  const start = PATTERN_START.exec(bare)?.index ?? 0;
  const introduction = bare.slice(0, start).trim();
  const isProse = /^\p{L}{2}[^"{[$]*$/u.test(introduction) && !/^x[spq]\d/i.test(introduction);
  return isProse ? bare.slice(start) : bare;
}
