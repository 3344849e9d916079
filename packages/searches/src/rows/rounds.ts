import { bestOf, type FrontRecord, lengthLimitOf, nodesOf, SURVEY } from './record.ts';
import type { FrontSpec } from './spec.ts';
import { keptRowsOf } from './terms.ts';
import { type Listing, MOST_SCOUTED } from './unit.ts';

// What to do next. Nothing here can change a verdict; it decides only how soon there is one.

/** A round of fewer nodes says little about how fast the cost is growing. */
const CHEAP_NODES = 100_000;

/** Most surveys end within this many nodes, and need no listing beside them. */
const HEAD_START_NODES = 20_000_000;

/** This many states are no burden to the ledger. */
const FEW_STATES = 2000;

/** Past this many nodes, a survey is more often lost in a wide strip than near its end. */
const LONG_SURVEY_NODES = 100_000_000;

/** Listings get this many times the nodes of a survey that is unlikely to end in `none`. */
const UNLIKELY_SHARE = 4;

/**
 * How many rows longer the listing after round `last` should be, from how fast the cost has grown with length. It
 * aims at three times the last one's cost. Once a pattern is known, it may cost what the survey did. Rows
 * that were given cost nothing, so only those behind them count.
 */
function rowsToAdd({ rounds, shortest }: FrontRecord, last: number, kept: number): number {
  const [before, latest] = [rounds[last - 1], rounds[last]];
  if (!latest?.listing) return kept;
  const { length } = latest.listing;
  if (!before?.listing || latest.nodes < CHEAP_NODES) return 1 + (length - kept) / 8;
  const hasGoal = shortest !== null && shortest > length;
  const growth = Math.max(3, hasGoal ? (rounds[SURVEY]?.nodes ?? 0) / latest.nodes : 0);
  const logGrowthPerRow = Math.log(latest.nodes / before.nodes) / (length - before.listing.length);
  const most = hasGoal ? length : (length - kept) / 3;
  return logGrowthPerRow > 0 ? Math.min(Math.log(growth) / logGrowthPerRow, most) : most;
}

/**
 * A box that is short for its period has far fewer first generations than first layers, so there it pays to decide
 * all of generation 0 first. That takes a kernel for each length: too dear for gliders, unless one is that short.
 */
function scoutedLayers({ kind, period }: FrontSpec, { shortest }: FrontRecord, length: number): number {
  const longest = Math.min(period + 3, MOST_SCOUTED + 1);
  const isLikely = kind === 'oscillator' || (shortest ?? Infinity) <= longest;
  return isLikely && period > 2 && length > 2 && length <= longest ? length - 1 : 0;
}

/** Listings climb from the shortest length, since one with a loose length can cost a millionfold more. */
export function nextListing(spec: FrontSpec, record: FrontRecord, last: number, listed: number): Listing {
  const { shortest, rounds } = record;
  const isCheap = last === SURVEY || (rounds[last]?.nodes ?? 0) < CHEAP_NODES / 100;
  const length = Math.min(
    listed + Math.max(1, Math.floor(rowsToAdd(record, last, keptRowsOf(spec)))),
    shortest !== null && shortest > listed ? shortest : Infinity,
    lengthLimitOf(spec, record),
  );
  return {
    length,
    slack: Math.max(0, length - (shortest ?? length)),
    scouted: isCheap ? 0 : scoutedLayers(spec, record, length),
  };
}

/** A round's listing, less the lengths that what has been found makes needless. */
export function tightened(spec: FrontSpec, record: FrontRecord, asked: Listing): Listing {
  const enough = bestOf(spec, record)[(spec.limit ?? 1) - 1]?.length ?? Infinity;
  return { ...asked, length: Math.min(asked.length, enough, (record.shortest ?? Infinity) + asked.slack) };
}

/**
 * What listings get beside a survey of this many nodes that gives no sign of being endless. Who goes on from a pattern
 * hopes for an end near by, which a survey may pass over for hours.
 */
export function usualListingNodes(spec: FrontSpec, nodes: number): number {
  if (spec.kind === 'oscillator') return UNLIKELY_SHARE * nodes;
  if (spec.from !== undefined) return nodes;
  return Math.max(0, (nodes - HEAD_START_NODES) / 32, (nodes - LONG_SURVEY_NODES) / 8);
}

/**
 * Until it meets a pattern, the survey has most of the work, since only it can show that there is none. Listings
 * get more as that grows unlikely: when the survey has cut a front, spends its time deep down where fronts never
 * end, or fills the ledger with states. Oscillators seldom end in `none`.
 */
export function isListingDue(spec: FrontSpec, record: FrontRecord): boolean {
  const survey = record.rounds[SURVEY];
  if (!survey) return false;
  const { nodes, deepNodes } = survey;
  const states = Math.max(0, survey.states - FEW_STATES);
  const usual = record.cut ? UNLIKELY_SHARE * nodes : usualListingNodes(spec, nodes);
  const share = usual + nodes * (deepNodes / nodes) ** 4 + states * (100 + states / 200);
  return nodesOf(record) - nodes < share - CHEAP_NODES / 10;
}
