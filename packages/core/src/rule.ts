import type { Cell } from './pattern.ts';

export type Neighbourhood = 'knight' | 'moore';

/** `birth` and `survival` list neighbour counts in rising order. Birth never includes 0. */
export interface Rule {
  readonly neighbourhood: Neighbourhood;
  readonly birth: readonly number[];
  readonly survival: readonly number[];
}

export const KNIGHT_LIFE: Rule = { neighbourhood: 'knight', birth: [3], survival: [2, 3] };
export const CONWAY_LIFE: Rule = { neighbourhood: 'moore', birth: [3], survival: [2, 3] };

// biome-ignore format: one neighbourhood a line
export const NEIGHBOURS: Readonly<Record<Neighbourhood, readonly Cell[]>> = {
  knight: [[-1, -2], [1, -2], [-2, -1], [2, -1], [-2, 1], [2, 1], [-1, 2], [1, 2]],
  moore: [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]],
};

/** Whether two cells that lie `dx` and `dy` apart are neighbours. */
export function areNeighbours(rule: Rule, dx: number, dy: number): boolean {
  const squaredDistance = dx * dx + dy * dy;
  return rule.neighbourhood === 'knight'
    ? squaredDistance === 5
    : squaredDistance === 1 || squaredDistance === 2;
}

/** How many rows or columns away a cell's farthest neighbour lies. */
export function reachOf(rule: Rule): 1 | 2 {
  return rule.neighbourhood === 'knight' ? 2 : 1;
}

export function isLiveNext(rule: Rule, isLive: boolean, liveNeighbours: number): boolean {
  return (isLive ? rule.survival : rule.birth).includes(liveNeighbours);
}
