import { DisjointSets } from '../objects/disjoint-sets.ts';
import { forEachNeighbourhood } from '../objects/neighbourhoods.ts';
import type { Cell, Pattern } from '../pattern.ts';
import type { Rule } from '../rule.ts';

/**
 * Splits a pattern where it has empty space: cells at most `gap` rows and columns apart share a cluster.
 * It tiles the plane with squares of that side and joins occupied tiles that touch, so cells up to twice as
 * far apart may share one too.
 */
export function clustersOf(pattern: Pattern, gap: number): Pattern[] {
  const sets = new DisjointSets(pattern.length);
  const firstInTile = new Map<number, Map<number, number>>();
  pattern.forEach(([x, y], index) => {
    const [column, row] = [Math.floor(x / gap), Math.floor(y / gap)];
    let tiles = firstInTile.get(row);
    if (!tiles) firstInTile.set(row, (tiles = new Map()));
    const first = tiles.get(column);
    if (first !== undefined) return sets.join(first, index);
    tiles.set(column, index);
    // Cells come in reading order, so the row of tiles below is still empty.
    for (const line of [firstInTile.get(row - 1), tiles]) {
      for (let beside = column - 1; beside <= column + 1; beside++)
        sets.join(line?.get(beside) ?? index, index);
    }
  });
  return cellsBySet(pattern, sets);
}

function cellsBySet(pattern: Pattern, sets: DisjointSets): Pattern[] {
  const clusters = new Map<number, Cell[]>();
  pattern.forEach((cell, index) => {
    const cluster = clusters.get(sets.find(index));
    if (cluster) cluster.push(cell);
    else clusters.set(index, [cell]);
  });
  return [...clusters.values()];
}

/** A finer split, for where there is no empty space: a live cell shares a piece with its live neighbours. */
export function piecesOf(pattern: Pattern, rule: Rule): Pattern[] {
  const sets = new DisjointSets(pattern.length);
  forEachNeighbourhood(pattern, rule, (members, isLive) => {
    if (isLive) for (const member of members) sets.join(members[0]!, member);
  });
  return cellsBySet(pattern, sets);
}
