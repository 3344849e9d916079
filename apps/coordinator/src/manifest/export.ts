import type { Ledger, Search } from '@knightlife/ledger';
import {
  ENGINE_VERSION,
  LARGEST_PAGE,
  MANIFEST_FORMAT,
  type Manifest,
  objectFacts,
  PRODUCT_VERSION,
  type SearchStatus,
} from '@knightlife/protocol';
import { canonicalJson, resultDigest } from '../digest.ts';
import type { Plan } from '../plans/plan.ts';

export function checksumOf(manifest: object): string {
  return resultDigest(canonicalJson({ ...manifest, checksum: undefined }));
}

export function auditCoverageOf({ units }: Ledger, { key, auditPercent }: Search): SearchStatus['audit'] {
  return {
    percent: auditPercent,
    passed: units.countAudits(key, 'passed'),
    pending: units.countAudits(key, 'pending'),
  };
}

function patternsOf(ledger: Ledger, search: number): Manifest['patterns'] {
  const patterns: Manifest['patterns'] = [];
  let after: string | undefined;
  do {
    const page = ledger.patterns.page({ search, sort: 'period', limit: 10 * LARGEST_PAGE, after });
    for (const row of page.items) patterns.push({ ...objectFacts.parse(row), count: row.count });
    after = page.next ?? undefined;
  } while (after);
  return patterns;
}

/** Totals and patterns come from the ledger's running sums, and units from their own results: so both get checked. */
export function exportManifest(ledger: Ledger, search: Search, plan: Plan): Manifest {
  const manifest = {
    format: MANIFEST_FORMAT,
    version: { knightlife: PRODUCT_VERSION, engine: ENGINE_VERSION },
    id: search.id,
    state: search.state,
    audit: auditCoverageOf(ledger, search),
    ...plan.manifestBody(),
    patterns: patternsOf(ledger, search.key),
  } as const;
  return { ...manifest, checksum: checksumOf(manifest) };
}
