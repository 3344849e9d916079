import { type Cell, type Pattern, patternOf } from './pattern.ts';
import { isLiveNext, KNIGHT_LIFE, NEIGHBOURS, type Rule } from './rule.ts';

/** Added to a cell's tally if it is itself live; above any count of neighbours. */
const LIVE = 16;

/** The reference stepper: one generation, as plainly as it can be said. Every fast path is held to it. */
export function step(pattern: Pattern, rule: Rule = KNIGHT_LIFE): Pattern {
  const tallies = new Map<number, Map<number, number>>();
  const add = (x: number, y: number, amount: number): void => {
    let row = tallies.get(y);
    if (!row) tallies.set(y, (row = new Map()));
    row.set(x, (row.get(x) ?? 0) + amount);
  };
  for (const [x, y] of pattern) {
    add(x, y, LIVE);
    for (const move of NEIGHBOURS[rule.neighbourhood]) add(x + move[0], y + move[1], 1);
  }
  const next: Cell[] = [];
  tallies.forEach((row, y) =>
    row.forEach((tally, x) => {
      if (isLiveNext(rule, tally >= LIVE, tally % LIVE)) next.push([x, y]);
    }),
  );
  return patternOf(next);
}

export function advance(pattern: Pattern, generations: number, rule: Rule = KNIGHT_LIFE): Pattern {
  let current = pattern;
  for (let generation = 0; generation < generations; generation++) current = step(current, rule);
  return current;
}
