import { readRle } from '@knightlife/core';
import type { Ledger, StoredUnit } from '@knightlife/ledger';
import { count, ENGINE_VERSION, MANIFEST_FORMAT, type Work } from '@knightlife/protocol';
import * as z from 'zod';
import { type Outcome, type Sampler, scaled, type Span } from '../cost.ts';
import { forEachInTurns } from '../in-turns.ts';
import type { Arrival, ManifestBody, Plan, PlanContext } from '../plan.ts';
import { firstFrontsOf } from './beginning.ts';
import type { FrontManifestBody, FrontSummary } from './documents.ts';
import { nodesLeft } from './estimate.ts';
import { Partials } from './partials.ts';
import { contradictionOf } from './frontier.ts';
import { addResult, bestOf, catalogueOf, EMPTY_RECORD, frontRecord, nodesOf, SURVEY } from './record.ts';
import { witnessAgainst } from './relations.ts';
import { isListingDue, nextListing, tightened } from './rounds.ts';
import type { FrontSpec } from './spec.ts';
import { Fronts, type RoundKey } from './store.ts';
import { BEGINNING_ROWS, keptRowsOf, MOST_SAMPLED_FRONTS } from './terms.ts';
import { frontBudget, frontHand, PASS_NODES } from './unit-size.ts';
import { frontResult, type FrontResult, frontUnit, type FrontUnit, listing, type Listing } from './unit.ts';
import { conclude, type Conclusion, listedLength } from './verdict.ts';

const tallySchema = z.object({
  /** What each round that has begun asks for. Only the survey and the last listing get new units. */
  rounds: z.array(listing.nullable()).default([]),
  record: frontRecord.default(EMPTY_RECORD),
  nodesTimed: count.default(0),
  milliseconds: z.number().default(0),
});
type Tally = z.infer<typeof tallySchema>;

/** A unit's fronts are in the ledger's table of fronts, and not in its content. */
const unitContent = frontUnit.omit({ fronts: true }).extend({ round: count });

/** A unit's last batch may finish 128 long patterns, each charged as nodes. Far more could overflow the tally. */
const OVERRUN_NODES = 2 ** 31;

/** A false `none` comes from a unit that returns fewer fronts than it took. */
const CLOSING_WEIGHT = 5;
/** A unit is short if it ends within this fraction of its budget. */
const SHORT_UNIT = 16;
const SHORT_PROOF_MS = 60_000;

export class FrontPlan implements Plan<FrontResult> {
  private readonly ledger: Ledger;
  private readonly fronts: Fronts;
  private readonly partials: Partials;
  /** Only a result, or its undoing, can give a unit where there was none; and the dispatcher asks every second. */
  private hasNoUnit = false;

  constructor(
    private readonly context: PlanContext,
    private readonly key: number,
    private readonly spec: FrontSpec,
  ) {
    this.ledger = context.ledger;
    this.fronts = new Fronts(context.ledger.database);
    this.partials = new Partials(context.ledger.database, key);
  }

  openUnit(threads: number, unitSize: number | null, longestMs?: number): StoredUnit | null {
    if (this.hasNoUnit) return null;
    const { ledger, key, spec } = this;
    const tally = this.#tally();
    const round = this.#conclusion(tally) ? null : this.#nextRound(tally);
    this.hasNoUnit = round === null;
    if (round === null) return null;
    const asked = tally.rounds[round];
    const unit = ledger.units.open(key, {
      round,
      budget:
        unitSize ??
        frontBudget(
          spec,
          tally,
          tally.record.rounds[round]?.nodes ?? 0,
          threads,
          round === SURVEY,
          longestMs,
        ),
      listing: asked ? tightened(spec, tally.record, asked) : null,
      passNodes: PASS_NODES,
    });
    this.fronts.deal(this.#round(round), unit.id, frontHand(threads));
    return unit;
  }

  workOf(unit: StoredUnit): Work {
    return { spec: this.spec, unit: this.#frontUnitOf(unit) };
  }

  read(unit: StoredUnit, output: unknown): FrontResult {
    const result = frontResult.parse(output);
    if (result.engine !== ENGINE_VERSION) throw new Error('it is from another version of the engine');
    if (result.taken > this.fronts.countHeldBy(unit.id))
      throw new Error('it took fronts that it was not given');
    if (Math.max(result.nodes, result.deepNodes) > unitContent.parse(unit.content).budget + OVERRUN_NODES) {
      throw new Error('it claims more nodes than its budget allows');
    }
    for (const { rle } of [result.partial ?? [], result.partials ?? []].flat()) readRle(rle);
    const { kind, period } = this.spec;
    const prefix = kind === 'glider' ? `xq${period}_` : period === 1 ? 'xs' : `xp${period}_`;
    const isAsked = ({ code, length }: FrontResult['found'][number]): boolean =>
      code.startsWith(prefix) && length >= (result.shortest ?? Infinity);
    if (!result.found.every(isAsked)) throw new Error('it lists a pattern that is not what was asked for');
    return result;
  }

  canAudit({ id }: StoredUnit): boolean {
    return frontResult.parse(this.ledger.units.result(id)).engine === ENGINE_VERSION;
  }

  auditWeight({ content }: StoredUnit, { open, taken, nodes }: FrontResult): number {
    if (open.length >= taken) return 1;
    // If it tells the truth about its nodes, it costs next to nothing to run again.
    return nodes < unitContent.parse(content).budget / SHORT_UNIT ? Infinity : CLOSING_WEIGHT;
  }

  needsFullAudit(): boolean {
    const tally = this.#tally();
    return this.#conclusion(tally)?.verdict !== 'found' && tally.milliseconds < SHORT_PROOF_MS;
  }

  codesIn({ found, others }: FrontResult): string[] {
    return [...found.map(({ code }) => code), ...others];
  }

  accept(arrivals: readonly Arrival<FrontResult>[]): void {
    const { ledger, key, spec } = this;
    const tally = this.#tally();
    this.hasNoUnit = false;
    for (const { unit, result, milliseconds } of arrivals) {
      const content = unitContent.parse(unit.content);
      this.fronts.release(unit.id, result.taken);
      this.fronts.add(this.#round(content.round), unit.id, result.open);
      tally.record = addResult(spec, tally.record, content, result);
      this.#keepPartials(result);
      tally.nodesTimed += result.nodes;
      tally.milliseconds += milliseconds;
    }
    ledger.searches.setTally(key, tally);
    if (arrivals.some(({ result }) => result.shortest !== null || result.others.length > 0))
      this.#keepOnlyBest(tally);
  }

  /** Each unit is run again on the same fronts, unless those are themselves removed. */
  takeBack(unitIds: readonly number[]): void {
    const { ledger, key, spec } = this;
    this.hasNoUnit = false;
    this.fronts.takeBack(ledger.units, key, unitIds);
    const tally = { ...this.#tally(), record: EMPTY_RECORD };
    this.partials.clear();
    for (const { unit, result: stored } of ledger.units.results(key)) {
      const result = frontResult.parse(stored);
      tally.record = addResult(spec, tally.record, unitContent.parse(unit.content), result);
      this.#keepPartials(result);
    }
    ledger.searches.setTally(key, tally);
    this.#keepOnlyBest(tally);
  }

  isComplete(): boolean {
    return this.#conclusion(this.#tally()) !== null;
  }

  workIn(result: FrontResult): number {
    return result.nodes;
  }

  extent(): null {
    return null;
  }

  /** Only a survey that may yet end in `none` has a size that a sample can tell. */
  async timeLeft(sample: Sampler, milliseconds: number): Promise<Span | null> {
    const { record, nodesTimed, milliseconds: timed } = this.#tally();
    const survey = record.rounds[SURVEY];
    if (!survey || record.shortest !== null || record.cut) return null;
    const fronts = this.fronts.sampleUnfinished(this.#round(SURVEY), MOST_SAMPLED_FRONTS);
    if (fronts.length === 0) return null;
    const nodes = await nodesLeft(sample, this.spec, { fronts, milliseconds }, survey.nodes);
    return nodes && scaled(nodes, timed / Math.max(nodesTimed, 1));
  }

  answer(): Pick<Outcome, 'verdict' | 'work'> {
    const tally = this.#tally();
    return { verdict: this.#conclusion(tally)?.verdict ?? null, work: nodesOf(tally.record) };
  }

  summary(underWay: number = 0): FrontSummary {
    const { ledger, context, key, spec } = this;
    const tally = this.#tally();
    const { record } = tally;
    const rows = bestOf(spec, record).flatMap(
      ({ code }) => ledger.patterns.inSearch(key, spec.rule, code) ?? [],
    );
    const { id, state } = ledger.searches.byKey(key);
    const conclusion = state === 'done' ? this.#conclusion(tally) : null;
    const { verdict, reason } = conclusion ?? { verdict: rows.length > 0 ? 'found' : 'undecided' };
    const witness = verdict === 'none' ? witnessAgainst(ledger, spec) : undefined;
    const rounds = conclusion ? [] : this.#activeRounds(tally);
    const openByDepth = this.fronts.countOpenByDepth(key, rounds);
    return {
      spec,
      verdict,
      patterns: rows.map((row) => context.entries.of(row)),
      reason: reason ?? (verdict === 'undecided' ? 'the search has not finished' : undefined),
      noneUpToLength: conclusion?.noneUpToLength,
      contradiction: witness && contradictionOf({ id, spec, verdict }, witness),
      partial: verdict === 'undecided' ? record.partial?.rle : undefined,
      nodes: nodesOf(record) + underWay,
      openFronts: openByDepth.reduce((sum, { fronts }) => sum + fronts, 0),
      openByDepth,
      depth: record.partial?.depth ?? 0,
    };
  }

  async manifestBody(): Promise<FrontManifestBody & ManifestBody> {
    const { spec, verdict, patterns, nodes } = this.summary();
    const units: FrontManifestBody['units'] = [];
    await forEachInTurns(this.ledger.units.results(this.key), ({ unit, result }) =>
      units.push({
        round: unitContent.parse(unit.content).round,
        unit: this.#frontUnitOf(unit),
        result: frontResult.parse(result),
        digest: unit.digest!,
      }),
    );
    const format = units.some(({ result }) => result.engine !== undefined) ? MANIFEST_FORMAT : 1;
    return { format, spec, verdict, found: patterns.map(({ code }) => code), nodes, units };
  }

  #tally(): Tally {
    return this.ledger.searches.tally(this.key, tallySchema) ?? tallySchema.parse({});
  }

  #round(round: number): RoundKey {
    return { search: this.key, round };
  }

  #isAccountedFor = (round: number): boolean => this.fronts.isAccountedFor(this.#round(round));

  #conclusion({ record }: Tally): Conclusion | null {
    return conclude(this.spec, record, this.#isAccountedFor);
  }

  #frontUnitOf(unit: StoredUnit): FrontUnit {
    const { budget, listing, passNodes } = unitContent.parse(unit.content);
    return { fronts: this.fronts.heldBy(unit.id), budget, listing, ...(passNodes && { passNodes }) };
  }

  /** The survey is over as soon as it has met a pattern. */
  #activeRounds({ rounds, record }: Tally): number[] {
    return [...(record.shortest === null ? [SURVEY] : []), ...(rounds.length > 1 ? [rounds.length - 1] : [])];
  }

  /** The round that should get the next unit, begun if need be; null if it has no open front just now. */
  #nextRound(tally: Tally): number | null {
    const { spec } = this;
    const { record, rounds } = tally;
    if (rounds.length === 0) return this.#begin(tally, null);
    const last = rounds.length - 1;
    if (record.shortest !== null || isListingDue(spec, record)) {
      if (last !== SURVEY && this.fronts.hasOpen(this.#round(last))) return last;
      const listed = listedLength(record, this.#isAccountedFor);
      const next = nextListing(spec, record, last, listed);
      if (next.length > listed && (last === SURVEY || this.#isAccountedFor(last)))
        return this.#begin(tally, next);
      if (next.length > listed) return null;
    }
    return record.shortest === null && this.fronts.hasOpen(this.#round(SURVEY)) ? SURVEY : null;
  }

  #begin(tally: Tally, asked: Listing | null): number {
    const round = tally.rounds.push(asked) - 1;
    this.fronts.add(this.#round(round), null, firstFrontsOf(this.spec));
    this.ledger.searches.setTally(this.key, tally);
    return round;
  }

  #keepPartials({ partial, partials = [] }: FrontResult): void {
    if (partial) this.partials.add([partial, ...partials], keptRowsOf(this.spec) + BEGINNING_ROWS);
  }

  /** Which longer patterns a search meets depends on the order of its units, so it does not keep them. */
  #keepOnlyBest({ record }: Tally): void {
    const { context, key, spec } = this;
    const findings = catalogueOf(spec, record).map((code) => ({ code, count: 1, rank: null }));
    context.ledger.catalogue.recount(key, () => context.cataloguer.record(key, spec.rule, findings));
  }
}
