import type { Pattern } from '../pattern.ts';

/** Seeds numbered by the ranks 0 to `ranks` - 1, so that a unit of work is just a range. */
export interface SeedSpace {
  readonly ranks: number;
  /** Null if that rank is not a seed: a space may leave gaps in order to stay cheap to index. */
  seedAt(rank: number): Pattern | null;
  /** The seeds of a range in order of rank, from a space that can step over its gaps. */
  walk?(start: number, end: number, visit: SeedVisitor): void;
}

export type SeedVisitor = (rank: number, seed: Pattern) => void;

/** Ranks travel as JSON numbers, which are exact only this far. */
export const MAX_RANKS = Number.MAX_SAFE_INTEGER;

export function forEachSeed(space: SeedSpace, start: number, end: number, visit: SeedVisitor): void {
  if (space.walk) return space.walk(start, end, visit);
  for (let rank = start; rank < end; rank++) {
    const seed = space.seedAt(rank);
    if (seed) visit(rank, seed);
  }
}

/** The user's own patterns, ranked in the order given from `firstRank` on. */
export function listSpace(patterns: readonly Pattern[], firstRank = 0): SeedSpace {
  return { ranks: firstRank + patterns.length, seedAt: (rank) => patterns[rank - firstRank] ?? null };
}
