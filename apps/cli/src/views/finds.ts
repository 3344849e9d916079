import { counted, natureOf } from '@knightlife/core';
import { isFrontStatus, type PatternEntry, type SearchStatus } from '@knightlife/protocol';
import { paint } from '../terminal/paint.ts';
import { growthInWords } from './growth.ts';

const LONGEST_CODE = 40;

type Find = [key: string, announcement: string];

function announce(label: string, { code, population }: PatternEntry): string {
  const shown = code.length > LONGEST_CODE ? `${code.slice(0, LONGEST_CODE - 1)}…` : code;
  return `${paint.green('new')} ${label}, ${counted(population, 'cell')}  ${paint.dim(shown)}`;
}

/** What is worth announcing in a search. A find keeps its key from one status to the next. */
export function findsOf(status: SearchStatus): Map<string, string> {
  const byNature = (entry: PatternEntry): Find => [natureOf(entry), announce(natureOf(entry), entry)];
  const byCode = (entry: PatternEntry): Find => [entry.code, announce(paint.bold(natureOf(entry)), entry)];
  if (isFrontStatus(status)) return new Map(status.patterns.slice(0, 1).map(byCode));
  return new Map([
    ...status.smallest.filter(({ kind }) => kind !== 'glider').map(byNature),
    ...status.gliders.map(byCode),
    ...status.growing
      .map(growthInWords)
      .map((words): Find => [words, `${paint.green('new')} ${paint.bold(words)}`]),
  ]);
}
