import { isDeepStrictEqual } from 'node:util';
import {
  growingReaction,
  type OpenUniverse,
  openReferenceUniverse,
  type Pattern,
  parseRule,
  type Reaction,
  settleWithGrowth,
} from '@knightlife/core';
import { keepEngines, keepRecent, openFastUniverse } from '@knightlife/kernel';
import type { Runner } from '../family.ts';
import type { RangeResult, RangeUnit } from '../ranges/unit.ts';
import { foundOf, ReactionTally } from '../reactions/tally.ts';
import type { RangeRequest } from '../seeds/range-sample.ts';
import { sampleRange } from '../seeds/sample.ts';
import { patternWith } from './frame.ts';
import { Lanes } from './lanes.ts';
import { limitsOf, tailSpace } from './space.ts';
import type { TailsSpec } from './spec.ts';
import { referenceTries, type Trial } from './tries.ts';

interface Sequel {
  readonly gliders: readonly string[];
  readonly growth: Reaction | null;
}

const MOST_REMEMBERED = 20_000;
const SPOT_CHECKED_TRIES = 4;

const withLanes = keepEngines<string, Lanes>(
  2,
  (rule) => `tails ${rule}`,
  (rule, target) => new Lanes(parseRule(rule), target),
);
const sequelsFor = keepRecent<TailsSpec, Map<string, Sequel>>(4, JSON.stringify, () => new Map());

/** What a state that repeats in the frame does on the whole plane, where nothing drops out. */
function sequelOf(active: Pattern, spec: TailsSpec, open: OpenUniverse): Sequel {
  const [{ rule }, limits] = [tailSpace(spec), limitsOf(spec)];
  const { fate, growth } = settleWithGrowth(active, rule, limits, open);
  const codes = fate.outcome === 'unresolved' ? (growth?.emits ?? []) : fate.objects.map(({ code }) => code);
  return {
    gliders: codes.filter((code) => code.startsWith('xq')),
    growth: growth && growingReaction({ objects: [], active }, growth, rule, limits, open),
  };
}

function resultOf(
  spec: TailsSpec,
  { endings, repeats }: Trial,
  sequels: Map<string, Sequel>,
  open: OpenUniverse,
): RangeResult {
  const space = tailSpace(spec);
  const gliders = new Map<string, number>();
  const reactions = new ReactionTally();
  let unconfirmed = 0;
  for (const { live, count, rank } of repeats) {
    const active = patternWith(space.frame, live);
    const sequel = sequels.get(live.join()) ?? sequelOf(active, spec, open);
    sequels.set(live.join(), sequel);
    for (const code of sequel.gliders) gliders.set(code, (gliders.get(code) ?? 0) + count);
    if (sequel.growth) reactions.add(foundOf(sequel.growth, { objects: [], active }, rank, count));
    else if (sequel.gliders.length === 0) unconfirmed += count;
  }
  return {
    counts: { tries: Object.values(endings).reduce((a, b) => a + b), ...endings, unconfirmed },
    objects: [...gliders.keys()].sort().map((code) => ({ code, count: gliders.get(code)! })),
    reactions: reactions.list(),
  };
}

function runTails(spec: TailsSpec, { start, end }: RangeUnit): RangeResult {
  const trial = withLanes(spec.rule, (lanes) => lanes.run(tailSpace(spec), start, end));
  const sequels = sequelsFor(spec);
  if (sequels.size > MOST_REMEMBERED) sequels.clear();
  return resultOf(spec, trial, sequels, openFastUniverse);
}

export const family = {
  runs: ['tails'],
  run: runTails,
  sample: (spec, request: RangeRequest) => sampleRange(runTails, spec, request),
  check: (spec: TailsSpec, { start, end }: RangeUnit): RangeResult =>
    resultOf(spec, referenceTries(tailSpace(spec), start, end), new Map(), openReferenceUniverse),
  spotCheck({ spec, unit }, draw) {
    const space = tailSpace(spec);
    const start = unit.start + (draw % (unit.end - unit.start));
    const end = Math.min(start + SPOT_CHECKED_TRIES, unit.end);
    const actual = withLanes(spec.rule, (lanes) => lanes.run(space, start, end));
    if (!isDeepStrictEqual(actual, referenceTries(space, start, end)))
      throw new Error(`the engine and its plain twin disagree on the tries from rank ${start}`);
  },
} satisfies Runner<TailsSpec, RangeUnit>;
