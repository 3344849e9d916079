import { addResidues, counted, EMPTY_RESIDUE, figure, nameOfRule } from '@knightlife/core';
import type { Check } from '@knightlife/protocol';
import { check, type Rerun, type UnitClaim } from '../check.ts';
import { canonicalJson, resultDigest, seedListDigest } from '../digest.ts';
import { gapIn, labelOf, partsOf } from '../ranges/tiling.ts';
import { keptBy } from './brief.ts';
import { censusOf } from './census.ts';
import type { SeedManifest } from './documents.ts';
import { ranksOf, seedsOf } from './ranks.ts';
import { addTotals, isRepeatable, NO_SEEDS, outcomesAddUp } from './totals.ts';
import { seedResult, type SeedResult, seedTotals, type SeedUnit } from './unit.ts';

type UnitRecord = SeedManifest['units'][number];

export function seedUnitRecord(
  { start, end }: Omit<SeedUnit, 'seeds'>,
  result: SeedResult,
  digest: string,
  census: string = censusOf(result.objects, result.holdouts),
): UnitRecord {
  return {
    start,
    end,
    ...seedTotals.parse(result),
    census,
    digest,
  };
}

function checkCount({ spec, totals, seeds }: SeedManifest): Check {
  if (spec.kind === 'file' && (seeds?.length !== spec.count || seedListDigest(seeds) !== spec.digest)) {
    return check('count', '', 'the listed seeds are not those that the spec names');
  }
  const expected = seedsOf(spec);
  if (expected === null) return check('count', 'not checked: this space has no independent count', null);
  return check(
    'count',
    `${expected} seeds, as ${spec.kind === 'box' ? "Burnside's lemma" : 'an independent count'} gives`,
    totals.seeds === expected ? null : `the totals have ${totals.seeds} seeds, but the space has ${expected}`,
  );
}

export function checkSeedManifest(manifest: SeedManifest): Check[] {
  const { spec, totals, units, holdouts, patterns, omitted } = manifest;
  const ranks = ranksOf(spec);
  const addsUp =
    units.every(outcomesAddUp) && canonicalJson(units.reduce(addTotals, NO_SEEDS)) === canonicalJson(totals);
  const census = units.reduce((sum, unit) => addResidues(sum, unit.census), EMPTY_RESIDUE);
  const outranked = spec.census === 'brief' ? manifest.outranked : undefined;
  const listed = [omitted?.census, outranked].reduce<string>(
    (sum, share = EMPTY_RESIDUE) => addResidues(sum, share),
    censusOf(patterns, holdouts),
  );
  const rest = omitted ? `, the sum of ${omitted.patterns} left out` : '';
  const isCounted = census === listed && holdouts.length === totals.unresolved;
  return [
    check('tiling', `each of the ${ranks} ranks is in exactly one unit`, gapIn(units, ranks)),
    check(
      'totals',
      `the units add up to the totals, and to the residue ${totals.residue}`,
      addsUp ? null : 'the units do not add up to the totals',
    ),
    checkCount(manifest),
    check(
      'census',
      `the units add up to ${patterns.length} patterns with their counts${rest}, and ${holdouts.length} holdouts`,
      isCounted ? null : 'the patterns, their counts or the holdouts are not those that the units found',
    ),
  ];
}

/** Which holdouts are recognised as guns and puffers depends on the version, so an older unit is taken at its word. */
function asOfEngine({
  spec,
  version,
  holdouts,
}: SeedManifest): (record: UnitRecord, result: SeedResult) => SeedResult {
  const listed = new Map(holdouts.map(({ rank, growth }) => [rank, growth]));
  return (record, result) =>
    isRepeatable(spec, record, record.engine ?? version.engine)
      ? result
      : {
          ...result,
          holdouts: result.holdouts.map(({ rank, reason }) => ({ rank, reason, growth: listed.get(rank) })),
          reactions: undefined,
        };
}

export function seedReruns(manifest: SeedManifest): Rerun[] {
  const { spec, units, seeds } = manifest;
  const asItsEngine = asOfEngine(manifest);
  return units.map(({ engine, ...record }) => ({
    label: labelOf(record),
    work: () => ({
      spec,
      unit: { start: record.start, end: record.end, seeds: seeds?.slice(record.start, record.end) },
    }),
    matches(output) {
      const result = asItsEngine({ ...record, engine }, seedResult.parse(output));
      return (
        canonicalJson(seedUnitRecord(record, result, resultDigest(JSON.stringify(result)))) ===
        canonicalJson(record)
      );
    },
  }));
}

/** The reference stepper takes about a second over this many generations. */
const GENERATIONS_IN_A_PART = 100_000;

/** A unit claims the totals and census that the reference stepper gives for its ranks. Both add up over parts. */
export function seedClaims(manifest: SeedManifest): UnitClaim[] {
  const { spec, units, seeds } = manifest;
  const asItsEngine = asOfEngine(manifest);
  return units.map((record, index) => ({
    unit: index,
    label: labelOf(record),
    parts: () =>
      partsOf(record, (record.seeds + record.lifespanSum) / GENERATIONS_IN_A_PART).map(
        ({ start, end }): SeedUnit => ({ start, end, seeds: seeds?.slice(start, end) }),
      ),
    faultIn(outputs) {
      const results = outputs.map((output) => asItsEngine(record, seedResult.parse(output)));
      if (canonicalJson(results.reduce(addTotals, NO_SEEDS)) !== canonicalJson(seedTotals.parse(record))) {
        return 'the reference stepper gives its seeds other outcomes';
      }
      const objects = keptBy(
        spec,
        results.flatMap((result) => result.objects),
      );
      const census = censusOf(
        objects,
        results.flatMap((result) => result.holdouts),
      );
      return census === record.census ? null : 'the reference stepper gives other objects or holdouts';
    },
  }));
}

export function claimInWords({ spec, totals }: SeedManifest): string {
  const { seeds, died, moving, unresolved, longest } = totals;
  const settled = seeds - died - moving - unresolved;
  const fates = `${figure(died)} die, ${figure(settled)} settle in place, ${figure(moving)} leave something moving and ${figure(unresolved)} reach a limit`;
  const longestLife = longest
    ? `; the longest that settles takes ${counted(longest.lifespan, 'generation')}`
    : '';
  return `Of these ${counted(seeds, 'seed')} in ${nameOfRule(spec.rule)}, ${fates}${longestLife}.`;
}
