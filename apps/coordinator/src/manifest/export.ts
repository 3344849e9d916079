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
import { forEachInTurns } from '../in-turns.ts';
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

async function inFull(all: Iterable<Patterns[number]>): Promise<{ patterns: Patterns }> {
  const patterns: Patterns = [];
  await forEachInTurns(all, (pattern) => patterns.push(pattern));
  return { patterns };
}

/** Keeps the first object of each kind and period, and sums the rest. */
async function abridge(all: Iterable<Patterns[number]>): Promise<Pick<SeedManifest, 'patterns' | 'omitted'>> {
  const smallest = new Map<string, Patterns[number]>();
  let [patterns, census] = [0, 0n];
  await forEachInTurns(all, (pattern) => {
    const group = `${pattern.kind} ${pattern.period}`;
    if (!smallest.has(group)) smallest.set(group, pattern);
    else [patterns, census] = [patterns + 1, census + censusTerm(pattern)];
  });
  return { patterns: [...smallest.values()], omitted: { patterns, census: formatResidue(census) } };
}

/**
 * Totals and patterns come from the ledger's running sums, and units from their own results: so both get checked.
 * A large search takes minutes, and gives way meanwhile, so the ledger must be a snapshot.
 */
export async function exportManifest(
  ledger: Ledger,
  search: Search,
  plan: Plan,
  isBrief: boolean,
): Promise<Manifest> {
  const list = isBrief && !isFrontSpec(search.spec) ? abridge : inFull;
  const body = await plan.manifestBody();
  const namesEngines = body.units.some(
    (unit) => ('result' in unit ? unit.result : unit).engine !== undefined,
  );
  const manifest = {
    format: namesEngines ? MANIFEST_FORMAT : 1,
    version: { knightlife: PRODUCT_VERSION, engine: ENGINE_VERSION },
    id: search.id,
    state: search.state,
    audit: auditCoverageOf(ledger, search),
    ...body,
    ...(await list(patternsOf(ledger, search.key))),
  } as const;
  return { ...manifest, checksum: checksumOf(manifest) };
}
