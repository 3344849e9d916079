import {
  boundingBox,
  type Census,
  CensusTally,
  formatResidue,
  type Limits,
  type Pattern,
  type Rule,
  type SeedSpace,
  settleWithGrowth,
} from '@knightlife/core';
import { type BoardKernel, compileBoardKernel } from '../boards/board-kernel.ts';
import { Ladder } from '../boards/ladder.ts';
import { LARGE_RUNG, type Rung, TOTALS, WAVE } from '../boards/memory-map.ts';
import { drawPattern, rungFor } from '../boards/placement.ts';
import { SMALL } from '../circuit/board-shape.ts';
import { openFastUniverse } from '../plane/fast-universe.ts';
import { AshSplitter } from '../ash/ash-splitter.ts';
import { AshTable } from '../ash/ash-table.ts';

/** The kernel and the caches of one rule. They outlive a unit, and no result depends on what they hold. */
export interface Workshop {
  readonly rule: Rule;
  readonly kernel: BoardKernel;
  readonly ladder: Ladder;
  readonly splitter: AshSplitter;
  readonly ash: AshTable;
}

export function openWorkshop(rule: Rule): Workshop {
  const kernel = compileBoardKernel(rule);
  const ladder = new Ladder(kernel);
  const splitter = new AshSplitter(rule, kernel.words);
  return { rule, kernel, ladder, splitter, ash: new AshTable(kernel, ladder, splitter) };
}

/** The census of one unit. Each seed goes to the smallest board that holds it, and moves up when it must. */
export class CensusTaker {
  readonly kernel: BoardKernel;
  private readonly workshop: Workshop;
  private readonly space: SeedSpace;
  private readonly limits: Limits;
  private readonly tally = new CensusTally();
  private waveSize = 0;

  constructor(workshop: Workshop, space: SeedSpace, limits: Limits) {
    this.workshop = workshop;
    this.kernel = workshop.kernel;
    this.space = space;
    this.limits = limits;
    this.kernel.words.fill(0, TOTALS.residue >> 2, TOTALS.end >> 2);
    this.kernel.floats[TOTALS.longestRank >> 3] = Infinity;
  }

  /** The wave does not count cells, so it is only for limits that its boards cannot pass. */
  get hasWave(): boolean {
    return this.limits.maxPopulation >= SMALL.side * SMALL.side;
  }

  /** Adds consecutive seeds of the block that `WAVE.outer` and `WAVE.inner` describe. */
  addToWave(firstInner: number, count: number, firstRank: number): void {
    if (this.waveSize + count > WAVE.slots) this.runWave();
    this.kernel.deal(this.waveSize, firstInner, count, firstRank);
    this.waveSize += count;
  }

  /** Adds the seed that has been drawn as generation 0 of a rung. */
  addFromRung(rank: number, rung: Rung): void {
    this.conclude(rank, this.workshop.ladder.settle(rung, this.limits));
  }

  addPattern(rank: number, seed: Pattern): void {
    const box = boundingBox(seed);
    const rung = rungFor(box);
    if (!rung) return this.addOnPlane(rank, seed);
    drawPattern(this.kernel.words, rung, seed, box);
    this.addFromRung(rank, rung);
  }

  finish(): Census {
    this.runWave();
    this.workshop.ash.flush(this.tally);
    const { words, floats, longs } = this.kernel;
    const rank = floats[TOTALS.longestRank >> 3]!;
    if (rank === Infinity) return this.tally.census();
    const lifespan = words[TOTALS.longest >> 2]!;
    this.tally.addLifespans(Number(longs[TOTALS.lifespanSum >> 3]), { lifespan, rank });
    this.tally.addResidue(formatResidue(longs[TOTALS.residue >> 3]!));
    for (let outcome = 0; outcome <= LARGE_RUNG.generations; outcome++) {
      const seeds = longs[(TOTALS.counts >> 3) + outcome]!;
      if (seeds > 0n) this.tally.addOutcome(outcome, Number(seeds));
    }
    return this.tally.census();
  }

  private runWave(): void {
    const { kernel, limits } = this;
    // One less, because a seed that dies in the last generation allowed has not yet repeated.
    kernel.runWave(this.waveSize, Math.min(WAVE.generations, limits.maxGenerations - 1));
    const escaped = kernel.countWave(this.waveSize);
    this.waveSize = 0;
    for (let i = 0; i < escaped; i++) {
      const slot = kernel.words[(WAVE.escaped >> 2) + i]!;
      const age = kernel.words[(WAVE.generation + slot) >> 2]!;
      const first = WAVE.history + slot;
      const isSettled = this.workshop.ladder.takeOver(first, first + age * WAVE.stride, age, limits);
      this.conclude(kernel.floats[(WAVE.rank + slot) >> 3]!, isSettled);
    }
    this.workshop.ash.makeRoom(this.tally);
  }

  private conclude(rank: number, isSettled: boolean): void {
    if (!isSettled) return this.addOnPlane(rank, this.space.seedAt(rank)!);
    const { ladder, splitter } = this.workshop;
    this.kernel.addToTotals(rank, ladder.outcome, ladder.lifespan);
    if (ladder.outcome > 0) for (const code of splitter.codesOf(ladder)) this.tally.addObject(code, 1, rank);
  }

  private addOnPlane(rank: number, seed: Pattern): void {
    this.tally.addFate(rank, settleWithGrowth(seed, this.workshop.rule, this.limits, openFastUniverse));
  }
}

/** Hands a taker every seed of a range of ranks. */
export type Feeder = (taker: CensusTaker, start: number, end: number) => void;
