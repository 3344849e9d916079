import { commonPeriod, figure, KNIGHT_LIFE, replayObject } from '@knightlife/core';
import { commandOf, type Contents, picture } from './contents.ts';
import { link, listed, ranges, sentences, table } from './markdown.ts';
import { OPEN_PERIODS, PUBLISHED_PERIODS, PUBLISHED_POPULATIONS } from './published.ts';

export function periodsAnswer({ oscillators }: Contents): string {
  const periods = oscillators.map(({ facts }) => facts.period);
  const hasOthers = periods.some((period) => !PUBLISHED_PERIODS.includes(period));
  const missing = PUBLISHED_PERIODS.filter((period) => !periods.includes(period));
  return sentences(
    `The atlas has ${ranges(periods)}. The published ones are ${ranges(PUBLISHED_PERIODS)}.`,
    hasOthers && 'For the others there is none published that we know of.',
    missing.length > 0 && `These searches have not met ${ranges(missing)}.`,
  );
}

function publishedAt(period: number): string {
  if (OPEN_PERIODS.includes(period)) return '**marked "?"**';
  if (!PUBLISHED_PERIODS.includes(period)) return '**none that we know of**';
  return period in PUBLISHED_POPULATIONS ? `yes, with ${PUBLISHED_POPULATIONS[period]} cells` : 'yes';
}

/** Names the oscillators whose period is only the least common multiple of a pair's. */
function compoundRemark({ oscillators, seedSearches }: Contents): string {
  const compounds = oscillators.flatMap(({ facts }) => {
    const spec = seedSearches.find(({ id }) => id === facts.search)?.spec;
    if (spec?.kind !== 'pair') return [];
    const parts = [spec.a, spec.b].map((code) => replayObject(code, KNIGHT_LIFE));
    const periods = parts.map(({ period }) => period).sort((a, b) => a - b);
    const isCompound = facts.period === commonPeriod(parts) && !periods.includes(facts.period);
    return isCompound ? [`period ${facts.period} (from ${listed(periods)})`] : [];
  });
  return sentences(
    compounds.length > 0 &&
      `Built from two shorter periods, whose sparks meet in a cell that has the whole period: ${listed(compounds)}.`,
  );
}

export function periodTable(contents: Contents): string {
  const rows = contents.oscillators.map((oscillator) => {
    const { period, population } = oscillator.facts;
    return [
      link(String(period), oscillator.path),
      figure(population),
      picture(contents, oscillator),
      publishedAt(period),
      commandOf(oscillator),
    ];
  });
  const headings = ['>period', '>cells', 'smallest here', 'published', 'to find it again'];
  return [table(headings, rows), compoundRemark(contents)].filter(Boolean).join('\n\n');
}
