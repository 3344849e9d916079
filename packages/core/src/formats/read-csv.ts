import type { LineReader, ParsedPattern } from './line-reader.ts';
import { cellsOfApgcode } from './read-apgcode.ts';

/** The header of the catalogue's CSV export. A spreadsheet may have changed its commas, or quoted it. */
export function isCsvHeader(line: string): boolean {
  return /^[\w",;\t ]{9,400}$/.test(line) && ['code', 'rule'].every((name) => columnsOf(line).includes(name));
}

function columnsOf(header: string): string[] {
  return header.split(/[,;\t]/).map((name) => name.replaceAll('"', '').trim().toLowerCase());
}

/** The fields of the record at the reader's place, without their quotation marks. It may span lines. */
function takeRecord(reader: LineReader, separator: string): string[] {
  const start = reader.index;
  const fields = [''];
  let isQuoted = false;
  do {
    if (reader.isAtEnd) reader.fail('a quotation mark in the CSV never closes; is it cut short?', start);
    for (const [order, piece] of reader.lines[reader.index++]!.split('"').entries()) {
      if (order > 0) isQuoted = !isQuoted;
      const [rest, ...further] = isQuoted ? [piece] : piece.split(separator);
      fields[fields.length - 1] += rest!;
      for (const field of further) fields.push(field);
    }
  } while (isQuoted);
  return fields.map((field) => field.trim());
}

/** Reads the `code` and `rule` columns of a table, to the end of the text. */
export function* readCsv(reader: LineReader): Generator<ParsedPattern> {
  const header = reader.line;
  const separator = /[,;\t]/.exec(header)![0];
  const columns = columnsOf(header);
  for (reader.index++; !reader.isAtEnd; ) {
    const start = reader.index;
    const fields = takeRecord(reader, separator);
    if (fields.every((field) => field === '')) continue;
    const rule = fields[columns.indexOf('rule')];
    yield {
      cells: cellsOfApgcode(reader, fields[columns.indexOf('code')] ?? '', start),
      rule: rule ? reader.rule(rule, start) : null,
      name: null,
    };
  }
}
