import { countSeeds, seedSpace } from '@knightlife/core';
import type { SeedSpec } from '@knightlife/protocol';

/** Throws an `InputError` if the space is past a limit. */
export function ranksOf(spec: SeedSpec): number {
  return spec.kind === 'file' ? spec.count : seedSpace(spec).ranks;
}

/** Counted without enumerating them; null where that cannot be done. */
export function seedsOf(spec: SeedSpec): number | null {
  return spec.kind === 'file' ? spec.count : countSeeds(spec);
}
