import type { FrontSpec, Listing } from '@knightlife/protocol';
import { bestOf, type FrontRecord, lengthLimitOf, nodesOf, SURVEY } from './front-record.ts';

// What to do next. Nothing here can change a verdict; it decides only how soon there is one.

/** A round of fewer nodes says little about how fast the cost is growing. */
const CHEAP_NODES = 100_000;

/** The survey runs this many nodes before any listing starts, and then 16 for each of theirs. */
const HEAD_START_NODES = 2_000_000;
const SURVEY_SHARE = 16;

/**
 * The listing that follows round `last`. While each row costs much more than the one before, it adds one row, so
 * that short patterns are found cheaply. Once the cost levels off, going on row by row would only repeat work.
 */
export function nextListing(spec: FrontSpec, record: FrontRecord, last: number, listed: number): Listing {
  const [before, nodes] = [last - 1, last].map(
    (round) => (round > SURVEY && record.rounds[round]?.nodes) || 0,
  );
  const { shortest } = record;
  const goal = shortest !== null && shortest > listed ? shortest : Infinity;
  let wanted = listed + 1;
  if (nodes! < CHEAP_NODES) wanted += Math.floor(listed / 8);
  else if (nodes! < 1.5 * before!) wanted = Math.max(wanted, goal === Infinity ? 2 * listed : goal);
  const length = Math.min(wanted, goal, lengthLimitOf(spec, record));
  return { length, slack: Math.max(0, length - (shortest ?? length)) };
}

/** A round's listing, less the lengths that what has been found makes needless. */
export function tightened(spec: FrontSpec, record: FrontRecord, { length, slack }: Listing): Listing {
  const enough = bestOf(spec, record)[(spec.limit ?? 1) - 1]?.length ?? Infinity;
  return { length: Math.min(length, enough, (record.shortest ?? Infinity) + slack), slack };
}

/**
 * Until it meets a pattern, the survey has most of the work, since only it can show that there is none. But it
 * can lose itself where fronts never end, so listings get a share, which grows as its states fill the ledger.
 */
export function isListingDue(record: FrontRecord): boolean {
  const { nodes, states } = record.rounds[SURVEY] ?? { nodes: 0, states: 0 };
  const share = record.cut ? nodes : (nodes - HEAD_START_NODES) / SURVEY_SHARE;
  return nodesOf(record) - nodes < share + states * (100 + states / 200);
}
