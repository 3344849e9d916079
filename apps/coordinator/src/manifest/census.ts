import { formatResidue } from '@knightlife/core';
import type { SeedResult } from '@knightlife/protocol';
import { canonicalJson, sha256 } from '../digest.ts';

interface Counted {
  code: string;
  count: number;
}

/** Units repeat each other's objects by the thousand, and hashing them is most of the cost of an export. */
const hashes = new Map<string, bigint>();
const MOST_REMEMBERED = 150_000;

export function censusTerm({ code, count }: Counted): bigint {
  let hash = hashes.get(code);
  if (hash === undefined) {
    if (hashes.size >= MOST_REMEMBERED) hashes.clear();
    hashes.set(code, (hash = BigInt(`0x${sha256(code).slice(0, 16)}`)));
  }
  return hash * BigInt(count);
}

/** Linear in the counts, so the units' sums add up to that of the search's patterns. Holdouts count once each. */
export function censusOf(objects: readonly Counted[], holdouts: SeedResult['holdouts']): string {
  const items = [...objects, ...holdouts.map((holdout) => ({ code: canonicalJson(holdout), count: 1 }))];
  return formatResidue(items.reduce((sum, item) => sum + censusTerm(item), 0n));
}
