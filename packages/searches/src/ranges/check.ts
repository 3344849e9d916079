import { addResidues, EMPTY_RESIDUE, type Limits, parseRule } from '@knightlife/core';
import { type Check, messageOf } from '@knightlife/protocol';
import { check, type Rerun, type UnitClaim } from '../check.ts';
import { canonicalJson, resultDigest } from '../digest.ts';
import { replayReaction } from '../reactions/replay.ts';
import { keyOf } from '../reactions/tally.ts';
import { censusOf } from '../seeds/census.ts';
import type { RangeManifest, RangeManifestBody } from './documents.ts';
import { gapIn, labelOf, partsOf } from './tiling.ts';
import { type Counts, type RangeResult, rangeResult, type RangeUnit } from './unit.ts';

/** What differs between the families whose units are ranges of ranks, and whose results are counts and finds. */
export interface RangeSpace {
  ranks: number;
  /** Under which its reactions were classed. */
  limits: Limits;
  /** The one of its counts that measures work. */
  work: string;
  /** The plain twin takes a few seconds over this many ranks. */
  ranksInPart: number;
  /** What makes these impossible as the counts of so many ranks, if anything. */
  flawIn(counts: Counts, ranks: number): string | null;
}

export function addCounts(a: Counts, b: Counts): Counts {
  return {
    ...a,
    ...Object.fromEntries(Object.entries(b).map(([name, count]) => [name, count + (a[name] ?? 0)])),
  };
}

function censusOfFinds({ objects, reactions }: Omit<RangeResult, 'counts'>): string {
  return censusOf(
    [...objects, ...reactions.map((found) => ({ code: keyOf(found), count: found.count }))],
    [],
  );
}

export function unitRecord(
  { start, end }: RangeUnit,
  result: RangeResult,
): RangeManifestBody['units'][number] {
  const digest = resultDigest(JSON.stringify(result));
  return { start, end, counts: result.counts, census: censusOfFinds(result), digest };
}

function replayFault({ spec, reactions }: RangeManifest, limits: Limits): string | null {
  try {
    for (const found of reactions) Array.from(replayReaction(found, parseRule(spec.rule), limits));
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

export function checkRangeManifest(manifest: RangeManifest, space: RangeSpace): Check[] {
  const { units, counts, patterns, reactions } = manifest;
  const addsUp =
    units.every((unit) => !space.flawIn(unit.counts, unit.end - unit.start)) &&
    canonicalJson(units.map((unit) => unit.counts).reduce(addCounts, {})) === canonicalJson(counts);
  const census = units.reduce((sum, unit) => addResidues(sum, unit.census), EMPTY_RESIDUE);
  return [
    check('tiling', `each of the ${space.ranks} ranks is in exactly one unit`, gapIn(units, space.ranks)),
    check(
      'totals',
      'the units add up to the totals',
      addsUp ? null : 'the units do not add up to the totals',
    ),
    check(
      'census',
      `the units add up to ${patterns.length} patterns and ${reactions.length} reactions, with their counts`,
      census === censusOfFinds({ objects: patterns, reactions })
        ? null
        : 'the patterns, the reactions or their counts are not those that the units found',
    ),
    check(
      'reactions',
      `${reactions.length} reactions replay on the reference stepper`,
      replayFault(manifest, space.limits),
    ),
  ];
}

export function rangeReruns({ spec, units }: RangeManifest): Rerun[] {
  return units.map((record) => ({
    label: labelOf(record),
    work: () => ({ spec, unit: { start: record.start, end: record.end } }),
    matches: (output) =>
      canonicalJson(unitRecord(record, rangeResult.parse(output))) === canonicalJson(record),
  }));
}

/** A unit claims the counts and finds that the plain twin gives for its ranks. Both add up over parts. */
export function rangeClaims({ units }: RangeManifest, { ranksInPart }: RangeSpace): UnitClaim[] {
  return units.map((record, index) => ({
    unit: index,
    label: labelOf(record),
    parts: () => partsOf(record, (record.end - record.start) / ranksInPart),
    faultIn(outputs) {
      const results = outputs.map((output) => rangeResult.parse(output));
      const counts = results.map((result) => result.counts).reduce(addCounts, {});
      if (canonicalJson(counts) !== canonicalJson(record.counts)) return 'the plain twin gives other counts';
      const census = results.map(censusOfFinds).reduce(addResidues, EMPTY_RESIDUE);
      return census === record.census ? null : 'the plain twin gives other objects or reactions';
    },
  }));
}
