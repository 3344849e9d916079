import { duration, figure } from '@knightlife/core';
import type { FrontStatus } from '@knightlife/protocol';
import type { SharedFlags } from '../arguments/subcommand.ts';
import { verdictWord } from './front-summary.ts';
import { indented, sections, table } from './layout.ts';
import { searchSummary } from './search.ts';

type SweepStep = Pick<FrontStatus, 'id' | 'state' | 'verdict'> & { width: number };

/** The status of the last width tried, with the verdicts of them all. */
export function sweepDocument(series: readonly FrontStatus[]): FrontStatus & { sweep: SweepStep[] } {
  const sweep = series.map(({ spec, id, state, verdict }) => ({ width: spec.width, id, state, verdict }));
  return { ...series.at(-1)!, sweep };
}

function verdictTable(statuses: readonly FrontStatus[]): string {
  return table(
    ['search', 'verdict', '>nodes', '>time', 'id'],
    statuses.map(({ title, verdict, nodes, elapsedSeconds, id }) => [
      title,
      verdictWord(verdict),
      figure(nodes),
      duration(elapsedSeconds),
      id,
    ]),
  );
}

export function sweepSummary(results: readonly FrontStatus[][], flags: SharedFlags): string {
  const lastOfEach = results.map((series) => series.at(-1)!);
  return sections(
    ...lastOfEach.map((status) => searchSummary(status, flags)),
    indented(verdictTable(results.flat())),
    lastOfEach.at(-1)!.state === 'paused' && 'The same command goes on with the whole sweep from here.',
  );
}
