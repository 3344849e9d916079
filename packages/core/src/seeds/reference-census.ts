import { settleWithGrowth } from '../fate/growth.ts';
import type { Limits } from '../limits.ts';
import type { Rule } from '../rule.ts';
import { type Census, CensusTally } from './census.ts';
import { forEachSeed, type SeedSpace } from './seed-space.ts';

/** The plain twin of the engine: one seed after another on the reference stepper, with no cache. */
export function referenceCensus(
  space: SeedSpace,
  start: number,
  end: number,
  rule: Rule,
  limits: Limits,
): Census {
  const tally = new CensusTally();
  forEachSeed(space, start, end, (rank, seed) => tally.addFate(rank, settleWithGrowth(seed, rule, limits)));
  return tally.census();
}
