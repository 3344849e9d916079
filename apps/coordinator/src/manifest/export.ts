import { formatResidue } from '@knightlife/core';
import type { Ledger, Search } from '@knightlife/ledger';
import {
  ENGINE_VERSION,
  isFrontSpec,
  LARGEST_PAGE,
  MANIFEST_FORMAT,
  type Manifest,
  objectFacts,
  PRODUCT_VERSION,
  type SearchStatus,
  type SeedManifest,
} from '@knightlife/protocol';
import { canonicalJson, resultDigest } from '../digest.ts';
import type { Plan } from '../plans/plan.ts';
import { censusTerm } from './census.ts';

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

type Patterns = Manifest['patterns'];

/** By period and then size, holding one page at a time. */
function* patternsOf(ledger: Ledger, search: number): Generator<Patterns[number]> {
  let after: string | undefined;
  do {
    const page = ledger.patterns.page({ search, sort: 'period', limit: 10 * LARGEST_PAGE, after });
    for (const row of page.items) yield { ...objectFacts.parse(row), count: row.count };
    after = page.next ?? undefined;
  } while (after);
}

/** Keeps the first object of each kind and period, and sums the rest. */
function abridge(all: Iterable<Patterns[number]>): Pick<SeedManifest, 'patterns' | 'omitted'> {
  const smallest = new Map<string, Patterns[number]>();
  let [patterns, census] = [0, 0n];
  for (const pattern of all) {
    const group = `${pattern.kind} ${pattern.period}`;
    if (!smallest.has(group)) smallest.set(group, pattern);
    else [patterns, census] = [patterns + 1, census + censusTerm(pattern)];
  }
  return { patterns: [...smallest.values()], omitted: { patterns, census: formatResidue(census) } };
}

/** Totals and patterns come from the ledger's running sums, and units from their own results: so both get checked. */
export function exportManifest(ledger: Ledger, search: Search, plan: Plan, isBrief: boolean): Manifest {
  const patterns = patternsOf(ledger, search.key);
  const manifest = {
    format: MANIFEST_FORMAT,
    version: { knightlife: PRODUCT_VERSION, engine: ENGINE_VERSION },
    id: search.id,
    state: search.state,
    audit: auditCoverageOf(ledger, search),
    ...plan.manifestBody(),
    ...(isBrief && !isFrontSpec(search.spec) ? abridge(patterns) : { patterns: [...patterns] }),
  } as const;
  return { ...manifest, checksum: checksumOf(manifest) };
}
