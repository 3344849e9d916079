import { decodeApgcode, parseRule, type Rule, type SeedSpace, seedSpace, writeRle } from '@knightlife/core';
import type { Ledger, PatternRow } from '@knightlife/ledger';
import { isFrontSpec, type PatternEntry, titleOf } from '@knightlife/protocol';

const MOST_REMEMBERED = 200;

/** Turns the ledger's codes and ranks into patterns that people can load. */
export class PatternEntries {
  readonly #searches = new Map<number, { id: string; title: string; rule: Rule; space: SeedSpace | null }>();

  constructor(private readonly ledger: Ledger) {}

  of({ code, rule, kind, period, dx, dy, population, count, search, rank }: PatternRow): PatternEntry {
    const rle = writeRle(decodeApgcode(code), parseRule(rule));
    const foundBy = search === null ? null : this.source(search, rank);
    return { code, rule, kind, period, dx, dy, population, count, rle, foundBy };
  }

  source(key: number, rank: number | null): NonNullable<PatternEntry['foundBy']> {
    const { id, title } = this.#search(key);
    const seed = rank === null ? null : this.seedRle(key, rank);
    return { search: id, name: this.ledger.searches.nameOf(key), title, seed };
  }

  seedRle(key: number, rank: number): string {
    const { space, rule } = this.#search(key);
    // A faulty worker may have named a rank that is no seed; until it is caught, that must not break queries.
    return space
      ? writeRle(space.seedAt(rank) ?? [], rule)
      : this.ledger.searches.listedSeeds(key, rank, rank + 1)[0]!;
  }

  #search(key: number): { id: string; title: string; rule: Rule; space: SeedSpace | null } {
    if (!this.#searches.has(key)) {
      if (this.#searches.size >= MOST_REMEMBERED) this.#searches.clear();
      const { id, spec } = this.ledger.searches.byKey(key);
      const space = isFrontSpec(spec) || spec.kind === 'file' ? null : seedSpace(spec);
      this.#searches.set(key, { id, title: titleOf(spec), rule: parseRule(spec.rule), space });
    }
    return this.#searches.get(key)!;
  }
}
