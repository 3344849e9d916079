import { countSeeds, normaliseSpace, parseRule, seedSpace, targetsOf, writeRle } from '@knightlife/core';
import type { Ledger } from '@knightlife/ledger';
import { inField } from '@knightlife/protocol';
import type { Normalised } from '../family.ts';
import { forEachInTurns } from '../in-turns.ts';
import { normaliseList } from './listed.ts';
import type { RequestedSeeds, SeedSpec } from './spec.ts';

/** Throws an `InputError` if the space is past a limit. */
export function ranksOf(spec: SeedSpec): number {
  return spec.kind === 'file' ? spec.count : seedSpace(spec).ranks;
}

export function isEndless(spec: SeedSpec): boolean {
  return spec.kind === 'soup' && spec.count === undefined;
}

/** Counted without enumerating them; null where that cannot be done. */
export function seedsOf(spec: SeedSpec): number | null {
  return spec.kind === 'file' ? spec.count : countSeeds(spec);
}

/** A space past a limit is the fault of the field that sets its size. */
const SIZED_BY: Partial<Record<SeedSpec['kind'], string>> = { box: 'width', soup: 'width', cells: 'cells' };

type OfObjects = Extract<SeedSpec, { kind: 'collide' | 'pair' | 'mutate' }>;

/** Each of thousands of objects takes milliseconds to check, so the API gets a turn between them. */
async function normaliseMany(requested: OfObjects, codes: string[]): Promise<Normalised<SeedSpec>> {
  const listing = (some: string[]) => ({ [requested.kind === 'mutate' ? 'objects' : 'b']: some.join() });
  await forEachInTurns(codes, (code) => normaliseSpace({ ...requested, ...listing([code]) }));
  // The other fields come out the same for two objects as for any more.
  return { spec: { ...normaliseSpace({ ...requested, ...listing(codes.slice(0, 2)) }), ...listing(codes) } };
}

export function normalise(
  { census, ...rest }: RequestedSeeds,
  isRetry: boolean,
): Normalised<SeedSpec> | Promise<Normalised<SeedSpec>> {
  // A full census has no such field, so that its id is that of the same search in every version.
  const requested = census === 'brief' ? { ...rest, census } : rest;
  if (requested.kind === 'file') return normaliseList(requested, isRetry);
  if ('b' in requested || 'objects' in requested) {
    const codes = targetsOf({ b: 'b' in requested ? requested.b : requested.objects });
    if (codes.length > 2) return normaliseMany(requested, codes);
  }
  const measure = (): Normalised<SeedSpec> => {
    const spec = { ...requested, ...normaliseSpace(requested) };
    ranksOf(spec);
    return { spec };
  };
  const field = SIZED_BY[requested.kind];
  return field ? inField(`spec.${field}`, measure) : measure();
}

export function seedsByRank({ seedLists }: Ledger, key: number, spec: SeedSpec): (rank: number) => string {
  if (spec.kind === 'file') return (rank) => seedLists.slice(key, rank, rank + 1)[0]!;
  const [space, rule] = [seedSpace(spec), parseRule(spec.rule)];
  // A faulty worker may have named a rank that is no seed; until it is caught, that must not break queries.
  return (rank) => writeRle(space.seedAt(rank) ?? [], rule);
}
