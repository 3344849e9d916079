import type { Cell, Pattern } from '../pattern.ts';
import { NEIGHBOURS, type Rule } from '../rule.ts';

/**
 * Visits, in reading order, each cell that is live or has a live neighbour. `members` lists the live cells
 * among it and its neighbours, by their index in the pattern.
 *
 * A moved pattern is still in reading order, so this is a merge of nine moved copies, with no look-up.
 */
export function forEachNeighbourhood(
  pattern: Pattern,
  rule: Rule,
  visit: (members: number[], isLive: boolean) => void,
): void {
  if (pattern.length === 0) return;
  const offsets: Cell[] = [[0, 0], ...NEIGHBOURS[rule.neighbourhood]];
  const [firstX, firstY] = pattern[0]!;
  const copies = offsets.map(([dx, dy]) => ({ dx, dy, index: 0, x: firstX + dx, y: firstY + dy }));
  const unmoved = copies[0]!;
  const ended = (copy: { index: number }): boolean => copy.index === pattern.length;
  for (;;) {
    let least: typeof unmoved | undefined;
    for (const copy of copies) {
      if (!ended(copy) && (!least || (copy.y - least.y || copy.x - least.x) < 0)) least = copy;
    }
    if (!least) return;
    const { x, y } = least;
    const isLive = !ended(unmoved) && unmoved.x === x && unmoved.y === y;
    const members: number[] = [];
    for (const copy of copies) {
      if (copy.x !== x || copy.y !== y || ended(copy)) continue;
      members.push(copy.index++);
      if (ended(copy)) continue;
      copy.x = pattern[copy.index]![0] + copy.dx;
      copy.y = pattern[copy.index]![1] + copy.dy;
    }
    visit(members, isLive);
  }
}
