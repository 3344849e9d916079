import { type FrontierRow, frontierOf } from '@knightlife/protocol';
import type { Coordinator } from '../coordinator.ts';

export function frontierRows(coordinator: Coordinator, rule: string): FrontierRow[] {
  const summaries = coordinator.ledger.searches
    .inRule(rule)
    .filter(({ spec }) => spec.kind === 'glider')
    .map((search) => coordinator.planOf(search).summary())
    .filter((summary) => 'verdict' in summary);
  return frontierOf(summaries).map(({ searches, ...row }) => {
    const patterns = searches.flatMap((search) => search.patterns);
    patterns.sort((a, b) => a.population - b.population || (a.code < b.code ? -1 : 1));
    return { ...row, smallest: patterns[0] ?? null };
  });
}
