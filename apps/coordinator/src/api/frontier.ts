import { formatVelocity } from '@knightlife/core';
import type { FrontierRow, FrontSummary } from '@knightlife/protocol';
import type { Coordinator } from '../coordinator.ts';

type Question = Pick<FrontierRow, 'rule' | 'velocity' | 'symmetry' | 'parity'>;

function rowOf(question: Question, searches: readonly FrontSummary[]): FrontierRow {
  const widths = (wanted: FrontSummary['verdict']): number[] =>
    [...new Set(searches.filter(({ verdict }) => verdict === wanted).map(({ spec }) => spec.width))].sort(
      (a, b) => a - b,
    );
  const widestNone = widths('none').at(-1) ?? null;
  const narrowestFound = widths('found')[0] ?? null;
  const patterns = searches.flatMap((search) => search.patterns);
  return {
    ...question,
    widestNone,
    narrowestFound,
    undecided: widths('undecided').filter(
      (width) => width > (widestNone ?? 0) && width < (narrowestFound ?? Infinity),
    ),
    smallest: patterns.sort((a, b) => a.population - b.population || (a.code < b.code ? -1 : 1))[0] ?? null,
  };
}

/** A row for each velocity and symmetry, by period. Odd and even widths of a symmetric search are separate questions. */
export function frontierOf(coordinator: Coordinator, rule: string): FrontierRow[] {
  const groups = new Map<string, { question: Question; searches: FrontSummary[] }>();
  for (const search of coordinator.ledger.searches.inRule(rule)) {
    const { spec } = search;
    if (spec.kind !== 'glider') continue;
    const { symmetry, width, period, forward, sideways } = spec;
    const parity = symmetry === 'asymmetric' ? null : width % 2 === 1 ? 'odd' : 'even';
    const name = [period, forward, sideways, symmetry, parity].join(' ');
    const question = { rule, velocity: formatVelocity(spec), symmetry, parity } as const;
    if (!groups.has(name)) groups.set(name, { question, searches: [] });
    const summary = coordinator.planOf(search).summary();
    if ('verdict' in summary) groups.get(name)!.searches.push(summary);
  }
  return [...groups]
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(([, { question, searches }]) => rowOf(question, searches));
}
