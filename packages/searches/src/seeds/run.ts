import type { Runner } from '../family.ts';
import { classCollisions } from '../reactions/collisions.ts';
import { keptBy } from './brief.ts';
import { runSeedUnit } from './engine/census/run-seed-unit.ts';
import type { RangeRequest } from './range-sample.ts';
import { sampleRange } from './sample.ts';
import type { SeedSpec } from './spec.ts';
import { referenceResult, spotCheck } from './spot-check.ts';
import type { SeedResult, SeedUnit } from './unit.ts';

function seedsIn({ seeds, json }: SeedUnit): string[] | undefined {
  if (json === undefined) return seeds;
  const parsed: unknown = JSON.parse(json);
  if (Array.isArray(parsed) && parsed.every((rle) => typeof rle === 'string')) return parsed;
  throw new Error("the unit's seeds are not a list of texts");
}

function run(spec: SeedSpec, unit: SeedUnit): SeedResult {
  const result = runSeedUnit(spec, { ...unit, seeds: seedsIn(unit) });
  const reactions = spec.kind === 'collide' && { reactions: classCollisions(spec, unit, result.holdouts) };
  return { ...result, objects: keptBy(spec, result.objects), ...reactions };
}

export const family = {
  runs: ['box', 'soup', 'cells', 'collide', 'pair', 'mutate', 'file'],
  run,
  sample: (spec, request: RangeRequest) => sampleRange(run, spec, request),
  spotCheck,
  check: referenceResult,
} satisfies Runner<SeedSpec, SeedUnit>;
