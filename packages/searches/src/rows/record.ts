import { apgcode, count } from '@knightlife/protocol';
import * as z from 'zod';
import { FRONT_LIMITS } from './limits.ts';
import type { FrontSpec } from './spec.ts';
import { firstFound, longerPartial, MOST_SHORTEST_PATTERNS } from './terms.ts';
import { frontResult, type FrontResult, listing, type Listing } from './unit.ts';

/** A search explores its strip in rounds, each from the empty front. The first is the survey; the rest are listings. */
export const SURVEY = 0;

const MOST_OTHERS = 100;

/** What the done units of a search add up to. It does not depend on their order. */
export const frontRecord = frontResult
  .pick({ cut: true, shortest: true, found: true, partial: true })
  .extend({
    others: z.array(apgcode),
    /** By round. `listing` is the least that any of its units was asked for, and so all that the round can claim. */
    rounds: z.record(
      z.string(),
      z.object({
        nodes: count,
        deepNodes: count,
        states: count,
        listing: listing.omit({ scouted: true }).nullable(),
      }),
    ),
  });
export type FrontRecord = z.infer<typeof frontRecord>;

export const EMPTY_RECORD: FrontRecord = {
  cut: false,
  shortest: null,
  found: [],
  partial: null,
  others: [],
  rounds: {},
};

function least(a: number | null | undefined, b: number): number {
  return Math.min(a ?? b, b);
}

export function addResult(
  spec: FrontSpec,
  record: FrontRecord,
  { round, listing: asked }: { round: number; listing: Listing | null },
  result: FrontResult,
): FrontRecord {
  const before = record.rounds[round];
  const totals = {
    nodes: (before?.nodes ?? 0) + result.nodes,
    deepNodes: (before?.deepNodes ?? 0) + result.deepNodes,
    states: (before?.states ?? 0) + result.open.filter(({ state }) => state !== null).length,
    listing: asked && {
      length: least(before?.listing?.length, asked.length),
      slack: least(before?.listing?.slack, asked.slack),
    },
  };
  const others = [...new Set([...record.others, ...result.others])]
    .sort()
    .sort((a, b) => a.length - b.length);
  return {
    cut: record.cut || result.cut,
    shortest: result.shortest === null ? record.shortest : least(record.shortest, result.shortest),
    found: firstFound([...record.found, ...result.found], spec.limit ?? MOST_SHORTEST_PATTERNS),
    partial: longerPartial(record.partial, result.partial),
    others: others.slice(0, MOST_OTHERS),
    rounds: { ...record.rounds, [round]: totals },
  };
}

export function nodesOf({ rounds }: FrontRecord): number {
  return Object.values(rounds).reduce((sum, { nodes }) => sum + nodes, 0);
}

/**
 * The greatest length that the search lists. Two gliders can follow each other at any length without making a
 * third, so a search for more patterns than there are must be stopped somewhere.
 */
export function lengthLimitOf({ maxLength }: FrontSpec, { shortest }: FrontRecord): number {
  return maxLength ?? Math.min(shortest === null ? Infinity : 2 * shortest + 8, FRONT_LIMITS.maxLength);
}

/** The patterns that the search would return if it ended now. */
export function bestOf(spec: FrontSpec, record: FrontRecord): FrontRecord['found'] {
  const within = record.found.filter(({ length }) => length <= lengthLimitOf(spec, record));
  return spec.limit ? within : within.filter(({ length }) => length === within[0]!.length);
}

/** All that the search puts in the catalogue. */
export function catalogueOf(spec: FrontSpec, record: FrontRecord): string[] {
  return [...new Set([...bestOf(spec, record).map(({ code }) => code), ...record.others])];
}
