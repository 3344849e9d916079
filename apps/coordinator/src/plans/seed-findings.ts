import { type SeedResult, seedResult } from '@knightlife/protocol';
import type { PlanContext } from './plan.ts';

type Found = SeedResult['objects'][number];

/** Each wait is three times the last: a short search shows its finds at once, and a long one writes seldom. */
const WAIT_MS = { first: 250, longest: 20_000 };
const MOST_HELD = 50_000;
const PARCEL = 1000;

/**
 * Carries a search's objects from its units to the catalogue. Units repeat each other's objects by the thousand,
 * so they are summed in memory first; the sum is then stored as parcels, and those are recorded one at a time so
 * that nothing else waits long. A crash loses none of it: at each commit, every accepted object is in exactly
 * one of an unsummed unit's result, a parcel and the catalogue.
 */
export class SeedFindings {
  /** The sum of the unsummed units; null until it is first needed. */
  #held: Map<string, Found> | null = null;
  #waitMs = WAIT_MS.first;
  #dueAt = performance.now() + WAIT_MS.first;

  constructor(
    private readonly context: PlanContext,
    private readonly key: number,
    private readonly rule: string,
  ) {}

  add(unitId: number, objects: readonly Found[]): void {
    hold(this.#sum(), objects);
    this.context.ledger.backlog.addUnit(this.key, unitId);
  }

  /** Makes what is held due now. */
  hurry(): void {
    this.#dueAt = 0;
  }

  isRecorded(): boolean {
    return this.context.ledger.backlog.isEmpty(this.key);
  }

  /** Does one short piece of what is due, and says whether there was any. */
  catchUp(): boolean {
    const { ledger, cataloguer } = this.context;
    if (performance.now() >= this.#dueAt || (this.#held?.size ?? 0) >= MOST_HELD) this.#store();
    const parcel = ledger.backlog.takeParcel(this.key);
    if (parcel) cataloguer.record(this.key, this.rule, parcel);
    return parcel !== undefined;
  }

  flush(): void {
    this.hurry();
    while (this.catchUp());
  }

  /** Forgets all that is not yet recorded. */
  discard(): void {
    this.context.ledger.backlog.clear(this.key);
    this.#held = null;
  }

  #sum(): Map<string, Found> {
    if (this.#held) return this.#held;
    const { backlog, units } = this.context.ledger;
    const held = new Map<string, Found>();
    for (const id of backlog.units(this.key)) hold(held, seedResult.parse(units.result(id)).objects);
    return (this.#held = held);
  }

  #store(): void {
    const held = this.#sum();
    // In order of code, a parcel touches few pages of the catalogue's indexes.
    const codes = [...held.keys()].sort();
    const parcels = Array.from({ length: Math.ceil(codes.length / PARCEL) }, (_, index) =>
      codes.slice(index * PARCEL, (index + 1) * PARCEL).map((code) => held.get(code)!),
    );
    this.context.ledger.backlog.replaceUnits(this.key, parcels);
    if (held.size > 0) this.#waitMs = Math.min(3 * this.#waitMs, WAIT_MS.longest);
    this.#dueAt = performance.now() + this.#waitMs;
    held.clear();
  }
}

function hold(held: Map<string, Found>, objects: readonly Found[]): void {
  for (const { code, count, rank } of objects) {
    const sum = held.get(code);
    if (!sum) held.set(code, { code, count, rank });
    else {
      sum.count += count;
      sum.rank = Math.min(sum.rank, rank);
    }
  }
}
