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
  const [firstX, firstY] = pattern[0]!;
  const offsets: Cell[] = [[0, 0], ...NEIGHBOURS[rule.neighbourhood]];
  // Only the copies that have cells left; the unmoved one is first for as long as it has any.
  const copies = offsets.map(([dx, dy]) => ({ dx, dy, index: 0, x: firstX + dx, y: firstY + dy }));
  const unmoved = copies[0]!;
  while (copies.length > 0) {
    let least = copies[0]!;
    for (let at = 1; at < copies.length; at++) {
      const copy = copies[at]!;
      if (copy.y < least.y || (copy.y === least.y && copy.x < least.x)) least = copy;
    }
    const { x, y } = least;
    const isLive = least === unmoved;
    const members: number[] = [];
    for (let at = 0; at < copies.length; at++) {
      const copy = copies[at]!;
      if (copy.x !== x || copy.y !== y) continue;
      members.push(copy.index++);
      if (copy.index === pattern.length) copies.splice(at--, 1);
      else {
        copy.x = pattern[copy.index]![0] + copy.dx;
        copy.y = pattern[copy.index]![1] + copy.dy;
      }
    }
    visit(members, isLive);
  }
}
