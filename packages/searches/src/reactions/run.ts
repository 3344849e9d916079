import { isDeepStrictEqual } from 'node:util';
import {
  type Limits,
  type OpenUniverse,
  openReferenceUniverse,
  parseRule,
  type Reactants,
  seedOf,
  step,
} from '@knightlife/core';
import { keepEngines, keepRecent, openFastUniverse } from '@knightlife/kernel';
import type { Work } from '@knightlife/protocol';
import type { Runner } from '../family.ts';
import type { RangeResult, RangeUnit } from '../ranges/unit.ts';
import type { RangeRequest } from '../seeds/range-sample.ts';
import { sampleRange } from '../seeds/sample.ts';
import { firstInteractions } from './catalysts/interactions.ts';
import { plainSieve, type Sieve } from './catalysts/plain-sieve.ts';
import { type Placement, posesOfCatalysts } from './catalysts/poses.ts';
import { CatalystSearch } from './catalysts/search.ts';
import { RecoverySieve } from './catalysts/sieve.ts';
import type { CatalystsSpec } from './catalysts/spec.ts';
import { RANKS_PER_START, startsOf } from './catalysts/starts.ts';

const MAX_POPULATION = 4000;
const SPOT_CHECK = { placements: 32, cells: 300 };

export function limitsOf({ maxGenerations }: CatalystsSpec): Limits {
  return { maxGenerations, maxPopulation: MAX_POPULATION };
}

const withSieve = keepEngines(
  2,
  JSON.stringify,
  ({ rule, core, recovery }: { rule: string; core: number; recovery: number }, target) =>
    new RecoverySieve(parseRule(rule), core, recovery, target),
);

const spaceFor = keepRecent(4, JSON.stringify, (spec: CatalystsSpec) => ({
  starts: startsOf(spec),
  poses: posesOfCatalysts(spec.catalysts!.split(','), parseRule(spec.rule)),
}));

function searchRange(
  spec: CatalystsSpec,
  { start, end }: RangeUnit,
  sieve: Sieve,
  open: OpenUniverse,
): RangeResult {
  const { starts, poses } = spaceFor(spec);
  const search = new CatalystSearch({ ...spec, ...limitsOf(spec) }, parseRule(spec.rule), poses, sieve, open);
  let root: { reactants: Reactants; firsts: Placement[] } | undefined;
  for (let rank = start; rank < end; rank++) {
    const share = rank % RANKS_PER_START;
    if (!root || share === 0) {
      const reactants = starts.at(Math.floor(rank / RANKS_PER_START));
      root = { reactants, firsts: search.firstCatalysts(reactants) };
    }
    for (let at = share; at < root.firsts.length; at += RANKS_PER_START)
      search.explore(root.reactants, [root.firsts[at]!], rank);
  }
  return { counts: search.counts, objects: [], reactions: search.reactions.list() };
}

function withFastSieve<Result>(spec: CatalystsSpec, work: (sieve: Sieve) => Result): Result {
  const core = 1 + Math.max(...spaceFor(spec).poses.flatMap(({ cells }) => cells.flat()));
  return withSieve({ rule: spec.rule, core, recovery: spec.recovery }, work);
}

function runCatalysts(spec: CatalystsSpec, unit: RangeUnit): RangeResult {
  return withFastSieve(spec, (sieve) => searchRange(spec, unit, sieve, openFastUniverse));
}

/** Sieves some first placements of one pose both ways. */
function spotCheck({ spec, unit }: Work<CatalystsSpec, RangeUnit>, draw: number): void {
  const { starts, poses } = spaceFor(spec);
  const [rule, pose] = [parseRule(spec.rule), poses[draw % poses.length]!];
  const history = [seedOf(starts.at(Math.floor(unit.start / RANKS_PER_START)))];
  while (history.length <= spec.window && history.at(-1)!.length <= SPOT_CHECK.cells)
    history.push(step(history.at(-1)!, rule));
  const all = history[0]!.length > 0 ? firstInteractions(history, [pose], rule) : [];
  const stride = Math.ceil(all.length / SPOT_CHECK.placements);
  const some = all.filter((_, at) => at % stride === draw % stride);
  const actual = withFastSieve(spec, (sieve) => sieve.survivors(pose, some, history));
  if (!isDeepStrictEqual(actual, plainSieve(rule, spec.recovery).survivors(pose, some, history)))
    throw new Error('the engine and the reference stepper disagree on which catalysts recover');
}

export const family = {
  runs: ['catalysts'],
  run: runCatalysts,
  sample: (spec, request: RangeRequest) => sampleRange(runCatalysts, spec, request),
  spotCheck,
  check: (spec: CatalystsSpec, unit: RangeUnit): RangeResult =>
    searchRange(spec, unit, plainSieve(parseRule(spec.rule), spec.recovery), openReferenceUniverse),
} satisfies Runner<CatalystsSpec, RangeUnit>;
