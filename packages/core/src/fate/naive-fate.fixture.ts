import { findMotion } from '../objects/motion.ts';
import { type Pattern, patternOf, samePattern, translate } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { advance, step } from '../step.ts';

const LAP = 12;
const LAPS = 5;

export interface NaiveFate {
  outcome: 'died' | 'periodic' | 'moving';
  lifespan: number;
  period: number;
  /** The greatest population up to generation lifespan + period. */
  peak: number;
}

/**
 * A fate found by keeping every generation up to the horizon; null if it is not plain by then. A glider's cells
 * are told by following each cell for several laps at each of the given displacements a lap.
 */
export function naiveFate(
  seed: Pattern,
  rule: Rule,
  horizon: number,
  shifts: number[][] = [],
): NaiveFate | null {
  const film = [seed];
  const seen = new Map<string, number>();
  const fate = (outcome: NaiveFate['outcome'], lifespan: number, period: number): NaiveFate => {
    const peak = Math.max(...film.slice(0, lifespan + period + 1).map((cells) => cells.length));
    return { outcome, lifespan, period, peak };
  };
  for (let now = 0; now < horizon + LAP * LAPS; now++) {
    const before = seen.get(String(film[now]));
    if (before !== undefined) return fate(film[now].length > 0 ? 'periodic' : 'died', before, now - before);
    if (film[now].length > 80) return null;
    seen.set(String(film[now]), now);
    film.push(step(film[now], rule));
  }

  const laps = Array.from({ length: LAPS + 1 }, (_, lap) => new Set(film[horizon + lap * LAP].map(String)));
  const fleets = [[0, 0], ...shifts].map(([dx, dy]) => {
    const cells = film[horizon].filter(([x, y]) =>
      laps.every((live, lap) => live.has(`${x + lap * dx},${y + lap * dy}`)),
    );
    return {
      dx,
      dy,
      phases: Array.from({ length: LAP }, (_, generations) => advance(cells, generations, rule)),
    };
  });
  const isForecast = film.map((cells, now) => {
    const lap = Math.floor((now - horizon) / LAP);
    const forecast = fleets.flatMap(({ dx, dy, phases }) =>
      translate(phases.at((now - horizon) % LAP), lap * dx, lap * dy),
    );
    return forecast.length === cells.length && samePattern(patternOf(forecast), cells);
  });
  const lifespan = isForecast.lastIndexOf(false) + 1;
  if (lifespan > horizon) return null;
  const periods = fleets.map(({ phases }) => findMotion(phases[0], rule, LAP).period);
  return fate(
    'moving',
    lifespan,
    [1, 2, 3, 4, 6, 12].find((common) => periods.every((period) => common % period === 0)),
  );
}
