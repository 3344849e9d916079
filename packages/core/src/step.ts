import { boundingBox, type Cell, type Pattern, patternOf } from './pattern.ts';
import { isLiveNext, KNIGHT_LIFE, NEIGHBOURS, type Rule, reachOf } from './rule.ts';

/** Added to a cell's tally if it is itself live; above any count of neighbours. */
const LIVE = 16;

/** All zero between steps. */
const grid = new Uint8Array(64 * 64);
const moves = new Int32Array(8);

/**
 * The reference stepper: each live cell adds to the tallies of its neighbours, and the rule reads the tallies.
 * Every fast path is held to it.
 */
export function step(pattern: Pattern, rule: Rule = KNIGHT_LIFE): Pattern {
  return stepOnGrid(pattern, rule) ?? stepAnywhere(pattern, rule);
}

/** Keeps the tallies in maps, so that the space between far cells costs nothing. */
function stepAnywhere(pattern: Pattern, rule: Rule): Pattern {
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

/** Keeps the tallies on a grid, which is several times quicker; null if the pattern does not fit it. */
function stepOnGrid(pattern: Pattern, rule: Rule): Pattern | null {
  const box = boundingBox(pattern);
  const reach = reachOf(rule);
  const left = box.x - reach;
  const top = box.y - reach;
  const width = box.width + 2 * reach;
  const height = box.height + 2 * reach;
  if (width * height > grid.length) return null;
  NEIGHBOURS[rule.neighbourhood].forEach((move, index) => (moves[index] = move[1] * width + move[0]));
  for (const cell of pattern) {
    const at = (cell[1] - top) * width + (cell[0] - left);
    grid[at]! += LIVE;
    for (let index = 0; index < moves.length; index++) grid[at + moves[index]!]!++;
  }
  const liveTallies = bitsOf(rule.birth) | (bitsOf(rule.survival) << LIVE);
  const next: Cell[] = [];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if ((liveTallies >> grid[at]!) & 1) next.push([left + x, top + y]);
      grid[at] = 0;
    }
  }
  return next;
}

function bitsOf(counts: readonly number[]): number {
  return counts.reduce((bits, count) => bits | (1 << count), 0);
}

export function advance(pattern: Pattern, generations: number, rule: Rule = KNIGHT_LIFE): Pattern {
  let current = pattern;
  for (let generation = 0; generation < generations; generation++) current = step(current, rule);
  return current;
}
