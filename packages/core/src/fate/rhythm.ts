/** The last `span` values of a series repeat every `period` values. */
export interface Rhythm {
  readonly period: number;
  readonly span: number;
}

/**
 * The rhythm that reaches farthest back from the end of the series, among those in which at least
 * `leastRepeats(period)` values equal the value one period before.
 */
export function findRhythm(
  series: readonly number[],
  leastRepeats: (period: number) => number,
): Rhythm | null {
  const last = series.length - 1;
  let best: Rhythm | null = null;
  for (let period = 1; period <= last; period++) {
    let repeats = 0;
    while (repeats + period <= last && series[last - repeats] === series[last - repeats - period]) repeats++;
    if (repeats < leastRepeats(period)) continue;
    if (!best || repeats + period > best.span) best = { period, span: repeats + period };
    // By the theorem of Fine and Wilf, no period up to `repeats` reaches farther back than this one.
    period = Math.max(period, repeats);
  }
  return best;
}
