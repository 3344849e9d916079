import { reachOf } from '@knightlife/core';
import type { Strip } from '../strip.ts';
import { type Lanes, lanesFor } from './lanes.ts';

/**
 * A node is a window on a front. Layer 0 is being decided; those after it hold what follows from it so far.
 *
 *     | live: layers -memory .. ahead-1 | maybe: layers 0 .. ahead-1 | the front's place in the layer tree |
 *
 * Each layer has a row for each phase, and each row fills one lane.
 */
export interface NodeLayout {
  readonly lanes: Lanes;
  /** Dead columns at the low end of a row; they hold the cells beside the strip, which must never be born. */
  readonly margin: number;
  readonly ahead: number;
  readonly bytes: number;
  /** Counted in rows from the start of the node. */
  readonly liveAt: (layer: number) => number;
  readonly maybeAt: (layer: number) => number;
  /** The cells of each phase that may be live before anything is known. */
  readonly openRows: readonly number[];
}

export function nodeLayoutOf({
  rule,
  symmetry,
  columns,
  phases,
  memory,
  velocity,
  choices,
}: Strip): NodeLayout {
  // Two columns away, a cell has only two knight's-move neighbours in the strip.
  const birthReach = (rule.birth[0] ?? 3) <= 2 ? reachOf(rule) : 1;
  const margin = symmetry === 'mirror' ? 0 : birthReach;
  const lanes = lanesFor(margin + columns + birthReach);
  const ahead = Math.max(reachOf(rule) + 3, Math.floor(Math.max(...choices) / phases) + reachOf(rule) + 1);
  const rows = (memory + 2 * ahead) * phases;
  // Phase 0, moved sideways, must be born of the last phase.
  const unborn = Math.min(columns, Math.max(0, velocity.sideways - birthReach));
  return {
    lanes,
    margin,
    ahead,
    bytes: 16 * Math.ceil((rows * lanes.bits + 32) / 128),
    liveAt: (layer) => (memory + layer) * phases,
    maybeAt: (layer) => (memory + ahead + layer) * phases,
    openRows: Array.from({ length: phases }, (_, phase) => 2 ** columns - 2 ** (phase === 0 ? unborn : 0)),
  };
}
