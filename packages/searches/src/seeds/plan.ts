import { setImmediate as nextTurn } from 'node:timers/promises';
import { addResidues, EMPTY_RESIDUE } from '@knightlife/core';
import type { Ledger, StoredUnit } from '@knightlife/ledger';
import { count, ENGINE_VERSION, MANIFEST_FORMAT, type Work } from '@knightlife/protocol';
import type * as z from 'zod';
import type { Sampler, Span } from '../cost.ts';
import type { Arrival, ManifestBody, Plan, PlanContext } from '../plan.ts';
import { nextSize, rangeOf, sizeOf, tiling } from '../ranges/tiling.ts';
import { paceAfter } from '../ranges/unit-size.ts';
import { Replayer } from '../reactions/replay.ts';
import { classCounts } from '../reactions/schema.ts';
import { Reactions } from '../reactions/store.ts';
import { addClasses } from '../reactions/tally.ts';
import { recordBrief } from './brief-findings.ts';
import { isGlider } from './brief.ts';
import { censusInTurns, censusOf } from './census.ts';
import { seedUnitRecord } from './check.ts';
import type { SeedManifestBody, SeedSummary } from './documents.ts';
import { timeFrom } from './estimate.ts';
import { SeedFindings } from './findings.ts';
import { ObjectList } from './object-list.ts';
import { isEndless, ranksOf, seedsOf } from './ranks.ts';
import { readResult, type ScannedResult, scanResult } from './read-result.ts';
import type { SeedSpec } from './spec.ts';
import { Holdouts } from './store.ts';
import { addTotals, isRepeatable, NO_SEEDS } from './totals.ts';
import { seedResult, type SeedResult, seedTotals } from './unit.ts';

const tallySchema = tiling.extend({
  expectedSeeds: count.nullable(),
  totals: seedTotals.default(NO_SEEDS),
  reactions: classCounts.default({}),
});
type Tally = z.infer<typeof tallySchema>;

const MOST_LISTED = 20;

/** A recount clears or prunes this many findings in a turn. */
const BATCH = 1000;

/** A unit of a file search carries its seeds, and must fit in a message. */
const CARRIED = { seeds: 20_000, bytes: 4_000_000 };

export class SeedPlan implements Plan<ScannedResult> {
  private readonly ledger: Ledger;
  private readonly entries: PlanContext['entries'];
  private readonly holdouts: Holdouts;
  private readonly findings: SeedFindings;
  private readonly reactions: Reactions;
  private readonly replayer: Replayer;
  /** As it was last written. A plan that has not written reads the ledger, which another process may hold. */
  private written: Tally | undefined;
  /** The seeds of the unit just opened, until it is sent. */
  private carried: { start: number; end: number; json: string } | undefined;

  constructor(
    private readonly context: PlanContext,
    private readonly key: number,
    private readonly spec: SeedSpec,
  ) {
    this.ledger = context.ledger;
    this.entries = context.entries;
    this.holdouts = new Holdouts(context.ledger.database);
    this.findings = new SeedFindings(context, key, spec.rule, (id) =>
      ObjectList.of(this.#resultOf(context.ledger.units.get(id)!).objects),
    );
    this.reactions = new Reactions(context.ledger.database);
    this.replayer = new Replayer(spec.rule, spec);
  }

  openUnit(threads: number, unitSize: number | null, longestMs?: number): StoredUnit | null {
    const tally = this.#tally();
    const start = tally.nextRank;
    const size = nextSize(tally, threads, unitSize, longestMs);
    if (size === 0) return null;
    let end = start + size;
    if (this.spec.kind === 'file') {
      const most = Math.min(end, start + CARRIED.seeds);
      this.carried = { start, ...this.ledger.seedLists.json(this.key, start, most, CARRIED.bytes) };
      end = Math.max(this.carried.end, start + 1);
    }
    this.#write({ ...tally, nextRank: end });
    return this.ledger.units.open(this.key, { start, end });
  }

  workOf(unit: StoredUnit): Work {
    const { start, end } = rangeOf(unit);
    const seeds = this.spec.kind === 'file' ? this.ledger.seedLists.slice(this.key, start, end) : undefined;
    return { spec: this.spec, unit: { start, end, seeds } };
  }

  jobOf(unit: StoredUnit): Work {
    if (this.spec.kind !== 'file') return this.workOf(unit);
    const { start, end } = rangeOf(unit);
    const isAtHand = this.carried?.start === start && this.carried.end === end;
    const { json } = isAtHand ? this.carried! : this.ledger.seedLists.json(this.key, start, end);
    this.carried = undefined;
    return { spec: this.spec, unit: { start, end, json } };
  }

  read(unit: StoredUnit, output: unknown): SeedResult {
    return readResult(this.spec, rangeOf(unit), output);
  }

  scan(unit: StoredUnit, text: string): ScannedResult | null {
    return scanResult(this.spec, rangeOf(unit), text);
  }

  canAudit({ id, engine }: StoredUnit): boolean {
    return (
      engine === ENGINE_VERSION ||
      isRepeatable(this.spec, seedTotals.parse(this.ledger.units.result(id)), engine)
    );
  }

  codesIn({ objects }: ScannedResult): string[] {
    const list = ObjectList.of(objects);
    return this.spec.census === 'brief' ? list.toJSON().map(({ code }) => code) : this.findings.unmet(list);
  }

  replay({ reactions = [] }: ScannedResult): Promise<void> {
    return this.replayer.replay(reactions);
  }

  accept(arrivals: readonly Arrival<ScannedResult>[]): void {
    const tally = this.#tally();
    const isClearing = this.ledger.recounts.stageOf(this.key) === 'clearing';
    for (const { unit, result, milliseconds } of arrivals) {
      Object.assign(tally, paceAfter(tally, sizeOf(unit), milliseconds, listedIn(result)));
      if (isClearing) this.ledger.recounts.addUnit(this.key, unit.id);
      else this.#merge(tally, unit, result);
    }
    this.#write(tally);
  }

  catchUp(isStopping: boolean): boolean {
    const { catalogue, recounts } = this.ledger;
    const { key, findings } = this;
    const stage = recounts.stageOf(key);
    const { ranks, ranksDone } = this.#tally();
    if ((isStopping && stage !== 'adding') || ranksDone === ranks) findings.hurry();
    if (findings.catchUp()) return true;
    if (stage === 'clearing' && !catalogue.clearCounts(key, BATCH)) recounts.setStage(key, 'adding');
    if (stage === 'adding' && !this.#addUncounted()) {
      recounts.setStage(key, 'pruning');
      findings.hurry();
    }
    if (stage === 'pruning' && !catalogue.prune(key, BATCH)) recounts.end(key);
    return stage !== undefined;
  }

  /** A longest lifespan or a sample seed cannot be subtracted, so `catchUp` adds up again the units that stand. */
  takeBack(unitIds: readonly number[]): void {
    for (const id of unitIds) this.ledger.units.reopen(id);
    this.holdouts.clear(this.key);
    this.reactions.clear(this.key);
    this.findings.discard();
    this.ledger.recounts.begin(this.key);
    this.#write({ ...this.#tally(), ranksDone: 0, totals: NO_SEEDS, reactions: {} });
  }

  isComplete(): boolean {
    const { ranks, ranksDone } = this.#tally();
    return ranksDone === ranks && this.findings.isRecorded() && !this.ledger.recounts.stageOf(this.key);
  }

  workIn(result: ScannedResult): number {
    return result.seeds;
  }

  /** By seeds where their number is known, since they lie unevenly among the ranks. */
  extent(underWay: number = 0): { fraction: number; workLeft: number } | null {
    if (isEndless(this.spec)) return null;
    const { ranks, ranksDone, expectedSeeds, totals } = this.#tally();
    if (ranksDone === ranks) return { fraction: 1, workLeft: 0 };
    const seeds = totals.seeds + underWay;
    const allSeeds = expectedSeeds ?? (totals.seeds * ranks) / ranksDone;
    if (!(allSeeds > 0)) return { fraction: ranksDone / ranks, workLeft: Infinity };
    return { fraction: Math.min(seeds / allSeeds, 1), workLeft: Math.max(allSeeds - seeds, 0) };
  }

  /** Placements come in order, and those that come late may cost many times more or less than the first. */
  async timeLeft(sample: Sampler, milliseconds: number): Promise<Span | null> {
    const { ranks, ranksDone } = this.#tally();
    const isUneven = this.spec.kind === 'collide' || this.spec.kind === 'pair';
    if (!isUneven || ranksDone === ranks) return null;
    return timeFrom(sample, this.spec, { start: ranksDone, end: ranks, milliseconds });
  }

  summary(): SeedSummary {
    const { ledger, entries, key, spec } = this;
    const { totals, reactions } = this.#tally();
    const smallest = (['still-life', 'oscillator', 'glider'] as const).flatMap((kind) =>
      ledger.patterns.smallestInSearch(key, kind),
    );
    return {
      spec,
      ...totals,
      longest: totals.longest && {
        lifespan: totals.longest.lifespan,
        rle: entries.seedRle(key, totals.longest.rank),
      },
      objects: ledger.searches.byKey(key).objects,
      smallest: smallest.map((row) => entries.of(row)),
      gliders: ledger.patterns.glidersInSearch(key, MOST_LISTED).map((row) => entries.of(row)),
      growing: this.holdouts
        .growing(key, MOST_LISTED)
        .map(({ rank, growth }) => ({ ...growth!, rle: entries.seedRle(key, rank) })),
      ...(spec.kind === 'collide' && { reactions }),
    };
  }

  async manifestBody(): Promise<SeedManifestBody & ManifestBody> {
    const { ledger, key, spec } = this;
    const { totals, ranks } = this.#tally();
    const units: SeedManifestBody['units'] = [];
    const kept = spec.census === 'brief' ? new Set(ledger.patterns.stationaryInSearch(key)) : null;
    let outranked = EMPTY_RESIDUE;
    for (const { unit, result: stored } of ledger.units.results(key)) {
      await nextTurn();
      const result = seedResult.parse(stored);
      const record = seedUnitRecord(rangeOf(unit), result, unit.digest!, await censusInTurns(result));
      const lost = kept ? result.objects.filter(({ code }) => !isGlider(code) && !kept.has(code)) : [];
      outranked = addResidues(outranked, censusOf(lost, []));
      units.push(isRepeatable(spec, record, unit.engine) ? record : { ...record, engine: unit.engine });
    }
    return {
      format: units.some(({ engine }) => engine !== undefined) ? MANIFEST_FORMAT : 1,
      spec,
      totals,
      units,
      ...(kept && { outranked }),
      holdouts: this.holdouts.list(key, ranks),
      seeds: spec.kind === 'file' ? ledger.seedLists.slice(key, 0, ranks) : undefined,
    };
  }

  #write(tally: Tally): void {
    this.ledger.searches.setTally(this.key, tally);
    this.written = tally;
  }

  #tally(): Tally {
    if (this.written) return { ...this.written };
    const { spec } = this;
    const stored = this.ledger.searches.tally(this.key, tallySchema);
    // The count of soups may have changed since the tally was written.
    const size = stored && spec.kind !== 'soup' ? {} : { ranks: ranksOf(spec), expectedSeeds: seedsOf(spec) };
    return tallySchema.parse({ ...stored, ...size });
  }

  #merge(tally: Tally, unit: StoredUnit, result: ScannedResult): void {
    tally.ranksDone += sizeOf(unit);
    tally.totals = addTotals(tally.totals, result);
    this.holdouts.add(this.key, result.holdouts);
    tally.reactions = addClasses(tally.reactions, result.reactions ?? []);
    this.reactions.add(this.key, this.spec.rule, result.reactions ?? []);
    const objects = ObjectList.of(result.objects);
    if (this.spec.census === 'brief') recordBrief(this.context, this.key, this.spec.rule, objects.toJSON());
    else this.findings.add(unit.id, objects);
  }

  #resultOf(unit: StoredUnit): ScannedResult {
    const text = this.ledger.units.resultText(unit.id);
    return this.scan(unit, text) ?? seedResult.parse(JSON.parse(text));
  }

  /** Says whether there were any. */
  #addUncounted(): boolean {
    const { recounts, units } = this.ledger;
    const tally = this.#tally();
    let cost = 0;
    for (let id; cost < 5 * BATCH && (id = recounts.takeUnit(this.key)); ) {
      const unit = units.get(id)!;
      const result = this.#resultOf(unit);
      this.#merge(tally, unit, result);
      cost += 50 + listedIn(result);
    }
    this.#write(tally);
    return cost > 0;
  }
}

function listedIn({ objects, holdouts, reactions = [] }: ScannedResult): number {
  return objects.length + holdouts.length + reactions.length;
}
