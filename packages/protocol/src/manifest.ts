import * as z from 'zod';
import { apgcode, count, residue, rleText, searchId } from './fields.ts';
import { frontSpec } from './front-spec.ts';
import { frontResult, frontUnit } from './front-unit.ts';
import { objectFacts } from './pattern.ts';
import { seedSpec } from './seed-spec.ts';
import { seedResult, seedTotals } from './seed-unit.ts';
import { auditCoverage, searchState, verdict } from './status.ts';

/** The newest format. In format 2 a unit may name its engine; a manifest in which none does is still format 1. */
export const MANIFEST_FORMAT = 2;

export const digest = z.string().regex(/^[0-9a-f]{32}$/);

export const manifestHead = z.strictObject({
  format: z.literal([1, MANIFEST_FORMAT]),
  version: z.object({ knightlife: z.string().max(40), engine: z.int() }),
  id: searchId,
  state: searchState,
  audit: auditCoverage,
  patterns: z.array(objectFacts.extend({ count })),
  /** Of everything else in the manifest. It shows damage, not forgery. */
  checksum: digest,
});

export const seedManifestBody = z.strictObject({
  spec: seedSpec,
  totals: seedTotals,
  /** `census` sums a hash of each object times its count, so that the patterns can be added up too. */
  units: z.array(
    seedTotals.extend({
      start: count,
      end: count,
      census: residue,
      digest,
      /** Only where the unit has holdouts, and its engine version is not the manifest's. */
      engine: z.int().optional(),
    }),
  ),
  holdouts: seedResult.shape.holdouts,
  seeds: z.array(rleText).optional(),
});
export type SeedManifestBody = z.infer<typeof seedManifestBody>;

export const seedManifest = manifestHead.extend(seedManifestBody.shape).extend({
  /** In a brief manifest: how many objects `patterns` leaves out, and their share of the census. */
  omitted: z.strictObject({ patterns: count, census: residue }).optional(),
});
export type SeedManifest = z.infer<typeof seedManifest>;

export const frontManifestBody = z.strictObject({
  spec: frontSpec,
  verdict,
  /** The patterns that the search returns, in its order. */
  found: z.array(apgcode),
  nodes: count,
  /** In the order they were made, each with just the fronts that it took. Round 0 is the survey. */
  units: z.array(z.strictObject({ round: count, unit: frontUnit, result: frontResult, digest })),
});
export type FrontManifestBody = z.infer<typeof frontManifestBody>;

export const frontManifest = manifestHead.extend(frontManifestBody.shape);
export type FrontManifest = z.infer<typeof frontManifest>;

export type ManifestBody = SeedManifestBody | FrontManifestBody;

export const manifest = z.union([seedManifest, frontManifest]);
export type Manifest = z.infer<typeof manifest>;

/** One line of a verification. `detail` says what was compared, or what is wrong. */
export interface Check {
  name: string;
  passed: boolean;
  detail: string;
}
