// A workspace fills within seconds, so a longer unit is several explorations, each from what the last has left.
import { ENGINE_VERSION } from '@knightlife/protocol';
import { progressFrom } from '../../progress.ts';
import { MOST_FRONTS_IN_A_UNIT } from '../limits.ts';
import type { FrontSpec } from '../spec.ts';
import { firstFound, longerPartial, MOST_SHORTEST_PATTERNS } from '../terms.ts';
import type { FrontResult, FrontUnit, OpenFront } from '../unit.ts';

/** A unit ends once it has this many fronts to return, or of this much text. */
const MOST_OPEN = { fronts: 2000, characters: 1_000_000 };
const MOST_OTHERS = 100;
const MOST_PARTIALS = 12;

function joined(spec: FrontSpec, before: FrontResult, after: FrontResult): FrontResult {
  const partial = longerPartial(before.partial, after.partial);
  const partials = new Map(
    [before, after]
      .flatMap((one) => [one.partial ?? [], one.partials ?? []].flat())
      .map((one) => [one.rle, one]),
  );
  if (partial) partials.delete(partial.rle);
  const shortest = Math.min(before.shortest ?? Infinity, after.shortest ?? Infinity);
  return {
    nodes: before.nodes + after.nodes,
    deepNodes: before.deepNodes + after.deepNodes,
    taken: before.taken + after.taken,
    open: [...before.open, ...after.open],
    cut: before.cut || after.cut,
    shortest: shortest === Infinity ? null : shortest,
    found: firstFound([...before.found, ...after.found], spec.limit ?? MOST_SHORTEST_PATTERNS),
    others: [...new Set([...before.others, ...after.others])].sort().slice(0, MOST_OTHERS),
    partial,
    partials: [...partials.values()].sort((a, b) => b.depth - a.depth).slice(0, MOST_PARTIALS),
    engine: ENGINE_VERSION,
  };
}

function isOver({ budget, listing }: FrontUnit, { nodes, shortest, open }: FrontResult): boolean {
  return (
    nodes >= budget ||
    (listing === null && shortest !== null) ||
    open.length >= MOST_OPEN.fronts ||
    open.reduce((sum, { rows }) => sum + rows.length, 0) >= MOST_OPEN.characters
  );
}

/**
 * Each pass is what a later unit would be. It takes the newest of the unit's own fronts, so that few pile up, and
 * then those that were given. A front with a state is left for the ledger to compare.
 */
export function inPasses(
  spec: FrontSpec,
  unit: FrontUnit,
  explore: (pass: FrontUnit) => FrontResult,
): FrontResult {
  const { fronts, budget, listing, passNodes } = unit;
  let result = explore({ fronts, budget: Math.min(budget, passNodes ?? Infinity), listing });
  while (passNodes !== undefined && !isOver(unit, result)) {
    const { open, taken, nodes, shortest } = result;
    const own: OpenFront[] = open.filter(({ state }) => state === null).reverse();
    const hand = [...own.map(({ rows }) => rows), ...fronts.slice(taken)].slice(0, MOST_FRONTS_IN_A_UNIT);
    if (hand.length === 0) break;
    progressFrom(nodes);
    const pass = explore({
      fronts: hand,
      budget: Math.min(budget - nodes, passNodes),
      listing: listing && {
        ...listing,
        length: Math.min(listing.length, (shortest ?? Infinity) + listing.slack),
      },
    });
    const begun = new Set(own.slice(0, pass.taken));
    const left = open.filter((front) => !begun.has(front));
    result = joined(spec, { ...result, open: left }, { ...pass, taken: pass.taken - begun.size });
  }
  return result;
}
