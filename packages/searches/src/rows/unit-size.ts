import { USUAL_LONGEST_MS } from '../unit-time.ts';
import { stripOf } from './engine/strip.ts';
import { MOST_FRONTS_IN_A_UNIT } from './limits.ts';
import type { FrontSpec } from './spec.ts';

/** A round's first unit only has to make fronts for the others, if there are other threads. */
const FIRST_NODES = 65_536;

const SHORTEST_MS = 500;

/**
 * A node costs in proportion to the cells of a layer, and this many take about a third of a second. A pace that was
 * measured on small units, with a kernel to build or on a busy machine, would otherwise keep them small and slow.
 */
const LEAST_CELL_NODES = 200_000_000;

/** A long search gets longer units, since each leaves about as many fronts in the ledger however long it ran. */
const SHARE_OF_THE_PAST = 1 / 16;

/** A workspace is nearly always full before this. */
export const PASS_NODES = 2 ** 28;

export interface FrontPace {
  nodesTimed: number;
  milliseconds: number;
}

/** Nodes for a round's next unit. They grow with what the round has done, so that its work fans out first. */
export function frontBudget(
  spec: FrontSpec,
  { nodesTimed, milliseconds }: FrontPace,
  roundNodes: number,
  threads: number,
  isSurvey: boolean,
  longestMs: number = USUAL_LONGEST_MS,
): number {
  const ms = Math.min(
    Math.max((SHARE_OF_THE_PAST * milliseconds) / Math.sqrt(threads), SHORTEST_MS),
    longestMs,
  );
  const { columns, phases } = stripOf(spec, 0);
  const usual = Math.max(
    (ms * nodesTimed) / Math.max(milliseconds, 1),
    LEAST_CELL_NODES / (columns * phases),
  );
  // A lone thread has nobody to share with, but a listing must not overshoot its share of the work.
  const most =
    isSurvey && threads === 1 ? 16 * Math.max(roundNodes, FIRST_NODES) : (4 / threads) * roundNodes;
  return Math.ceil(Math.max(FIRST_NODES, Math.min(usual, most)));
}

/** The shallowest fronts hold the most work, so they are dealt round like cards and not in blocks. */
export function frontHand(threads: number): { step: number; count: number; bytes: number } {
  return { step: Math.min(2 * threads - 1, 8), count: MOST_FRONTS_IN_A_UNIT / 4, bytes: 500_000 };
}
