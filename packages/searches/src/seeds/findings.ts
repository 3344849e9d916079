import type { PlanContext } from '../plan.ts';
import type { ObjectList } from './object-list.ts';
import { ObjectSums } from './object-sums.ts';
import type { SeedResult } from './unit.ts';

type Found = SeedResult['objects'][number];

/** A sum waits in proportion to what recording it costs: a few finds show at once, and many are written seldom. */
const WAIT_MS = { least: 250, perObject: 2 };
/**
 * Past so many codes or bytes, the sum is stored and its codes are forgotten. A turn stores whole prefixes, until it
 * has stored `inATurn` objects.
 */
const ROOM = { codes: 1_000_000, bytes: 25_000_000, inATurn: 20_000 };
/** The running searches share that room, down to a fifth each. */
const MOST_SHARERS = 5;
const BATCH = 5000;
/** Until a prefix has so many codes, each unit's shortest new ones are news: they tend to be the smallest objects. */
const NEWS = { until: 200, each: 8 };

/**
 * Carries a search's objects from its units to the catalogue. Units repeat each other's objects by the thousand,
 * so all but the news are summed in memory first; the sum is then stored as batches, and those are recorded one at
 * a time so that nothing else waits long. A crash loses none of it: at each commit, every accepted object is in
 * exactly one of an unsummed unit's result, a batch and the catalogue.
 */
export class SeedFindings {
  /** The sum of the unsummed units, by prefix. */
  readonly #held = new Map<string, ObjectSums>();
  /** The units that are in that sum. */
  #units: number[] = [];
  /** Those that an earlier plan left, and that are not in it yet; null until the ledger has been asked. */
  #inherited: { unit: number; recorded: string[] }[] | null = null;
  /** While the sum is being stored: its units, and the prefixes that are left. */
  #storing: { units: number[]; prefixes: string[]; forgets: boolean } | null = null;
  #storedAt = performance.now();

  constructor(
    private readonly context: PlanContext,
    private readonly key: number,
    private readonly rule: string,
    private readonly objectsOf: (unit: number) => ObjectList,
    private readonly room: typeof ROOM = ROOM,
  ) {}

  add(unit: number, objects: ObjectList): void {
    this.#inherit();
    const news = this.#newsAmong(objects);
    const recorded = news.map(({ code }) => code);
    this.#hold(unit, objects, recorded);
    if (news.length > 0) this.context.cataloguer.record(this.key, this.rule, news);
    this.context.ledger.backlog.addUnit(this.key, unit, recorded);
  }

  /** The codes that no earlier unit had, and so have not been replayed. It may list some that one did have. */
  unmet(objects: ObjectList): string[] {
    return [...objects.prefixes()].flatMap(([prefix, first, end]) =>
      this.#sumsOf(prefix)
        .lacking(objects, first, end)
        .map((place) => objects.codeAt(place)),
    );
  }

  /** Makes what is held due now. */
  hurry(): void {
    this.#storedAt = -Infinity;
  }

  isRecorded(): boolean {
    return this.context.ledger.backlog.isEmpty(this.key);
  }

  /** Does one short piece of what is due, and says whether there was any. */
  catchUp(): boolean {
    const { ledger, cataloguer } = this.context;
    const isFull = this.#isFull();
    const inherited = isFull || this.#storing ? undefined : this.#inherit().shift();
    if (inherited) this.#hold(inherited.unit, this.objectsOf(inherited.unit), inherited.recorded);
    else if (this.#storing) this.#store();
    else {
      // Earlier batches go first: the sum grows meanwhile, and its common objects are then written once less.
      const batch = isFull ? undefined : ledger.backlog.takeBatch(this.key);
      if (batch) cataloguer.record(this.key, this.rule, batch);
      else if (this.#units.length > 0 && (isFull || this.#isDue())) this.#beginStoring(isFull);
      else if (isFull) this.#held.clear();
      else return false;
    }
    return true;
  }

  /** Forgets all that is not yet recorded. */
  discard(): void {
    this.context.ledger.backlog.clear(this.key);
    this.#held.clear();
    [this.#units, this.#inherited, this.#storing] = [[], [], null];
  }

  #inherit(): { unit: number; recorded: string[] }[] {
    return (this.#inherited ??= this.context.ledger.backlog.units(this.key));
  }

  #newsAmong(objects: ObjectList): Found[] {
    const { starts, ends } = objects;
    return [...objects.prefixes()].flatMap(([prefix, first, end]) => {
      const sums = this.#sumsOf(prefix);
      if (sums.codes.size >= NEWS.until) return [];
      return sums
        .lacking(objects, first, end)
        .sort((a, b) => ends[a]! - starts[a]! - (ends[b]! - starts[b]!))
        .slice(0, NEWS.each)
        .map((place) => objects.at(place));
    });
  }

  /** `recorded` has the codes and the prefixes that have gone ahead. */
  #hold(unit: number, objects: ObjectList, recorded: readonly string[]): void {
    this.#units.push(unit);
    for (const [prefix, first, end] of objects.prefixes()) {
      if (recorded.includes(prefix)) continue;
      this.#sumsOf(prefix).add(
        objects,
        first,
        end,
        new Set(recorded.filter((code) => code.startsWith(prefix))),
      );
    }
  }

  #sumsOf(prefix: string): ObjectSums {
    return this.#held.get(prefix) ?? this.#held.set(prefix, new ObjectSums()).get(prefix)!;
  }

  #total(of: (sums: ObjectSums) => number): number {
    let total = 0;
    for (const sums of this.#held.values()) total += of(sums);
    return total;
  }

  #isDue(): boolean {
    const waitMs = WAIT_MS.least + WAIT_MS.perObject * this.#total(({ pending }) => pending);
    return performance.now() - this.#storedAt >= waitMs;
  }

  #isFull(): boolean {
    const sharers = Math.min(this.context.searchesRunning || 1, MOST_SHARERS);
    return (
      sharers * this.#total(({ codes }) => codes.size) >= this.room.codes ||
      sharers * this.#total(({ codes }) => codes.textBytes) >= this.room.bytes
    );
  }

  #beginStoring(forgets: boolean): void {
    // In order of code, a batch touches few pages of the catalogue's indexes.
    this.#storing = { units: [...this.#units], prefixes: [...this.#held.keys()].sort(), forgets };
    // Units that are yet to be summed stay as hurried as these were.
    if (this.#inherit().length === 0) this.#storedAt = performance.now();
    this.#store();
  }

  #store(): void {
    const { backlog } = this.context.ledger;
    const { units, prefixes, forgets } = this.#storing!;
    const stored: string[] = [];
    let batch: Found[] = [];
    for (let objects = 0; objects < this.room.inATurn && prefixes.length > 0; ) {
      const prefix = prefixes.shift()!;
      const sums = this.#held.get(prefix)!;
      objects += sums.pending;
      for (const found of sums.take()) {
        if (batch.push(found) < BATCH) continue;
        backlog.addBatch(this.key, batch);
        batch = [];
      }
      if (forgets) this.#held.delete(prefix);
      stored.push(prefix);
    }
    if (batch.length > 0) backlog.addBatch(this.key, batch);
    if (prefixes.length === 0) {
      backlog.removeUnits(this.key, units);
      this.#units = this.#units.slice(units.length);
      this.#storing = null;
    }
    backlog.noteRecorded(this.key, this.#units, stored);
  }
}
