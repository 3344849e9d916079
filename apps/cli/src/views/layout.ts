import { stripVTControlCharacters } from 'node:util';
import { drawText, type Pattern } from '@knightlife/core';
import { canvas } from '../terminal/output.ts';
import { dimDots, paint } from '../terminal/paint.ts';

type Row = readonly string[];
export type Section = string | false | null | undefined;

function widthOf(cell: string): number {
  return stripVTControlCharacters(cell).length;
}

function aligned(rows: readonly Row[], isFlushRight: (column: number) => boolean): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? '')), 0),
  );
  const padded = (cell: string, column: number): string => {
    const padding = ' '.repeat(widths[column]! - widthOf(cell));
    return isFlushRight(column) ? padding + cell : cell + padding;
  };
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}

/** A heading that starts with `>` sets its column flush right. */
export function table(headings: Row, rows: readonly Row[]): string {
  const head = headings.map((heading) => paint.dim(heading.replace(/^>/, '')));
  return aligned([head, ...rows], (column) => headings[column]!.startsWith('>'));
}

/** A label and its value on each line; a label without a value is left out. */
export function facts(values: Record<string, Section>): string {
  const rows = Object.entries(values).flatMap(([label, value]) => (value ? [[paint.dim(label), value]] : []));
  return aligned(rows, () => false);
}

export function indented(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

/** The sections that have something to say, a blank line apart. */
export function sections(...parts: Section[]): string {
  return parts.flatMap((part) => (part ? [part.trimEnd()] : [])).join('\n\n');
}

export function drawing(pattern: Pattern): string {
  return dimDots(indented(drawText(pattern, canvas())));
}
