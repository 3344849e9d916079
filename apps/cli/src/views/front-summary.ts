import { counted, figure, formatVelocity, plainText, readRle } from '@knightlife/core';
import type { FrontSpec, FrontStatus } from '@knightlife/protocol';
import { paint } from '../terminal/paint.ts';
import { drawing, indented, type Section, table } from './layout.ts';

const MOST_LISTED = 10;
const VERDICT_COLOURS = { found: paint.green, none: paint.blue, undecided: paint.yellow };

export function verdictWord(verdict: FrontStatus['verdict']): string {
  return paint.bold(VERDICT_COLOURS[verdict](verdict));
}

function quarry(spec: FrontSpec): string {
  const symmetry = spec.symmetry === 'asymmetric' ? '' : `${spec.symmetry}-symmetric `;
  return (
    symmetry +
    (spec.kind === 'glider' ? `${formatVelocity(spec)} glider` : `period ${spec.period} oscillator`)
  );
}

export function verdictLine({ verdict, spec, patterns, reason, state }: FrontStatus): string {
  const meanings = {
    found: `${counted(patterns.length, quarry(spec))} within width ${spec.width}`,
    none: reason ?? `no ${quarry(spec)} of any length fits width ${spec.width}`,
    undecided: reason ?? `the search is ${state}`,
  };
  return `${verdictWord(verdict)}: ${plainText(meanings[verdict])}`;
}

function patternList({ patterns }: FrontStatus): string {
  const rows = patterns.slice(0, MOST_LISTED).map(({ population, code }) => [figure(population), code]);
  const more = patterns.length > MOST_LISTED ? [['', `and ${patterns.length - MOST_LISTED} more`]] : [];
  return indented(table(['>cells', 'code'], [...rows, ...more]));
}

export function frontSections(status: FrontStatus): Section[] {
  const { patterns, partial, depth, verdict } = status;
  const [smallest] = patterns.toSorted((a, b) => a.population - b.population);
  if (smallest)
    return [verdictLine(status), patternList(status), drawing(readRle(smallest.rle)), smallest.rle];
  if (verdict === 'none' || !partial) return [verdictLine(status)];
  const caption = `The longest partial result has ${counted(depth, 'row')}:`;
  return [verdictLine(status), caption, drawing(readRle(partial)), partial];
}

export function frontFacts({ nodes, openFronts, depth }: FrontStatus): Record<string, Section> {
  const open = openFronts > 0 ? `, ${counted(openFronts, 'front')} open` : '';
  return { searched: `${counted(nodes, 'node')}, to depth ${depth}${open}` };
}
