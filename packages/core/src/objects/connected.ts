import { boundingBox, type Pattern } from '../pattern.ts';
import { NEIGHBOURS, type Rule, reachOf } from '../rule.ts';

/** 1 at each live cell that has not been reached. All zero between calls. */
const unreached = new Uint8Array(64 * 64);
const reached = new Int32Array(unreached.length);
const moves = new Int32Array(8);

/** Whether the pattern is small, as nearly all objects are, and live neighbours link all its cells. */
export function isSmallAndConnected(pattern: Pattern, rule: Rule): boolean {
  const box = boundingBox(pattern);
  const reach = reachOf(rule);
  const width = box.width + 2 * reach;
  const area = width * (box.height + 2 * reach);
  if (pattern.length === 0 || area > unreached.length) return false;
  const offsets = NEIGHBOURS[rule.neighbourhood];
  for (let move = 0; move < moves.length; move++) moves[move] = offsets[move]![1] * width + offsets[move]![0];
  let last = 0;
  for (const cell of pattern) {
    last = (cell[1] - box.y + reach) * width + (cell[0] - box.x + reach);
    unreached[last] = 1;
  }

  unreached[last] = 0;
  reached[0] = last;
  let count = 1;
  for (let visited = 0; visited < count; visited++) {
    const from = reached[visited]!;
    for (let move = 0; move < moves.length; move++) {
      // No branch, which would be unpredictable: a neighbour is always listed, and kept only if it was unreached.
      const at = from + moves[move]!;
      reached[count] = at;
      count += unreached[at]!;
      unreached[at] = 0;
    }
  }
  if (count < pattern.length) unreached.fill(0, 0, area);
  return count === pattern.length;
}
