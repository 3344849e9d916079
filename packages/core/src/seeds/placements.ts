import { InputError } from '../input-error.ts';
import { decodeApgcode } from '../objects/apgcode.ts';
import type { LifeObject } from '../objects/life-object.ts';
import { type Cycle, cycleOf } from '../objects/motion.ts';
import { ORIENTATIONS, orient } from '../orientation.ts';
import { atOrigin, type Pattern, patternOf, translate } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import type { SeedSpace } from './seed-space.ts';

/** Placing one object by another compares every cell of one with every cell of the other, in all phases. */
const MAX_CELL_PAIRS = 4_000_000;

export function checkCellPairs(pairs: number): void {
  if (pairs <= MAX_CELL_PAIRS) return;
  throw new InputError(
    `these objects make ${pairs} pairs of cells over their phases, past the limit of ${MAX_CELL_PAIRS}; use smaller ones`,
  );
}

export function cycleOfObject(object: LifeObject, rule: Rule): Cycle {
  return cycleOf(decodeApgcode(object.code), rule, object);
}

/** The object from each of its first `phases` in each orientation, without repeats, and starting at the origin. */
export function posesOf(object: Cycle, phases: number, rule: Rule): Cycle[] {
  const poses = new Map<string, Cycle>();
  for (const orientation of ORIENTATIONS) {
    const [dx, dy] = orientation([object.dx, object.dy]);
    for (const phase of object.phases.slice(0, phases)) {
      const cells = atOrigin(orient(phase, orientation));
      if (!poses.has(cells.join()))
        poses.set(cells.join(), cycleOf(cells, rule, { period: object.period, dx, dy }));
    }
  }
  return [...poses.values()];
}

/** Seeds of two objects: `fixed` as it is, and a pose at one of its places. Ranks go by pose, then by place. */
export function placementSpace(
  fixed: Cycle,
  poses: readonly Cycle[],
  placesOf: (pose: Cycle) => Pattern,
): SeedSpace {
  const placements = poses.flatMap((pose) => placesOf(pose).map((place) => ({ pose, place })));
  return {
    ranks: placements.length,
    seedAt(rank) {
      const placement = placements[rank];
      if (!placement) return null;
      return patternOf([...fixed.phases[0]!, ...translate(placement.pose.phases[0]!, ...placement.place)]);
    },
  };
}
