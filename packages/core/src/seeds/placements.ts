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

/** Objects in place, numbered by rank. */
export interface Arrangements {
  readonly ranks: number;
  /** Null in a gap. */
  at(rank: number): readonly Cycle[] | null;
  /** The least rank from this one on that is no gap, or `ranks`. */
  next(rank: number): number;
}

/** `fixed` as it is, and a pose at one of its places. Ranks go by pose, then by place. */
export function placementsBeside(
  fixed: readonly Cycle[],
  poses: readonly Cycle[],
  placesOf: (pose: Cycle) => Pattern,
): Arrangements {
  const placements = poses.flatMap((pose) => placesOf(pose).map((place) => ({ pose, place })));
  return {
    ranks: placements.length,
    at(rank) {
      if (!placements[rank]) return null;
      const { pose, place } = placements[rank];
      return [...fixed, { ...pose, phases: pose.phases.map((phase) => translate(phase, ...place)) }];
    },
    next: (rank) => Math.min(rank, placements.length),
  };
}

/**
 * Several sets of arrangements, one after another. Each gets `stride` ranks, so that none has to be worked out
 * before it is needed, and is spread evenly over them, so that ranks stay a fair measure of work.
 */
export function chained(count: number, stride: number, open: (index: number) => Arrangements): Arrangements {
  let last: { index: number; inner: Arrangements; spacing: number } | undefined;
  const around = (rank: number) => {
    const index = Math.floor(rank / stride);
    if (last?.index !== index) {
      const inner = open(index);
      if (inner.ranks > stride) throw new InputError('these objects meet in too many ways; use smaller ones');
      last = { index, inner, spacing: Math.floor(stride / Math.max(inner.ranks, 1)) };
    }
    return { ...last, offset: rank - index * stride };
  };
  const ranks = count * stride;
  return {
    ranks,
    at(rank) {
      if (rank < 0 || rank >= ranks) return null;
      const { inner, spacing, offset } = around(rank);
      return offset % spacing === 0 ? inner.at(offset / spacing) : null;
    },
    next(from) {
      for (let rank = from; rank < ranks; ) {
        const { index, inner, spacing, offset } = around(rank);
        const found = inner.next(Math.ceil(offset / spacing));
        if (found < inner.ranks) return index * stride + found * spacing;
        rank = (index + 1) * stride;
      }
      return ranks;
    },
  };
}

/** The most ways for one object to meet what is already placed. */
export const MOST_PLACEMENTS = 2 ** 20;
export const MAX_TARGETS = 4096;

/** In order, and without repeats. */
export function targetsOf({ b }: { b: string }): string[] {
  const targets = [...new Set(b.split(','))].sort();
  if (targets.length <= MAX_TARGETS) return targets;
  throw new InputError(`${targets.length} objects are past the limit of ${MAX_TARGETS}; ask for fewer`);
}

export function forEachArrangement(
  arrangements: Arrangements,
  start: number,
  end: number,
  visit: (rank: number, objects: readonly Cycle[]) => void,
): void {
  const last = Math.min(end, arrangements.ranks);
  for (let rank = arrangements.next(start); rank < last; rank = arrangements.next(rank + 1))
    visit(rank, arrangements.at(rank)!);
}

export function spaceOf(arrangements: Arrangements): SeedSpace {
  const seedOf = (objects: readonly Cycle[]): Pattern =>
    patternOf(objects.flatMap(({ phases }) => phases[0]!));
  return {
    ranks: arrangements.ranks,
    seedAt(rank) {
      const objects = arrangements.at(rank);
      return objects && seedOf(objects);
    },
    walk: (start, end, visit) =>
      forEachArrangement(arrangements, start, end, (rank, objects) => visit(rank, seedOf(objects))),
  };
}
