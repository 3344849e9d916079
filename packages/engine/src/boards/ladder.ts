import type { Limits } from '@knightlife/core';
import type { BoardKernel } from './board-kernel.ts';
import { LARGE_RUNG, MEDIUM_RUNG, type Rung, UNSETTLED } from './memory-map.ts';

/**
 * Runs one seed at a time, on the medium board and then, if it needs more room or time, on the large one.
 * It only ever declares a seed resolved. Whatever nears a limit or outgrows it is left to the unbounded plane.
 */
export class Ladder {
  // The ending of the last seed that settled.
  lifespan = 0;
  /** 0 if it died, else its period. */
  outcome = 0;
  rung: Rung = MEDIUM_RUNG;
  /** The address of the first generation of its final cycle. */
  cycle = 0;

  private readonly kernel: BoardKernel;

  constructor(kernel: BoardKernel) {
    this.kernel = kernel;
  }

  /** Settles the seed that is generation 0 of a rung. */
  settle(rung: Rung, limits: Limits): boolean {
    return this.climb(rung, 0, limits) && (!this.mayHaveBegunEarlier() || this.restart(rung, limits));
  }

  /** Settles a seed of the wave, from the addresses of its first and last generations there. */
  takeOver(first: number, last: number, age: number, limits: Limits): boolean {
    this.kernel.widenSmall(last);
    if (!this.climb(MEDIUM_RUNG, age, limits)) return false;
    if (!this.mayHaveBegunEarlier()) return true;
    this.kernel.widenSmall(first);
    return this.settle(MEDIUM_RUNG, limits);
  }

  /** A board knows nothing of the generations before it took over, so an oscillator may be older than it seems. */
  private mayHaveBegunEarlier(): boolean {
    return this.outcome > 1 && this.lifespan > 0 && this.cycle === this.rung.history;
  }

  private restart(rung: Rung, limits: Limits): boolean {
    this.kernel.widenMedium(rung.history);
    return this.climb(LARGE_RUNG, 0, limits);
  }

  /** Generation 0 of the rung is generation `age` of the seed. */
  private climb(rung: Rung, age: number, limits: Limits): boolean {
    const { kernel } = this;
    const allowed = Math.min(rung.generations, limits.maxGenerations - age);
    const generation = rung === MEDIUM_RUNG ? kernel.runMedium(allowed) : kernel.runLarge(allowed);
    const outcome = kernel.words[rung.outcome >> 2]!;
    if (!this.staysWithin(rung, generation + Math.max(outcome, 0), limits.maxPopulation)) return false;
    const address = rung.history + generation * rung.stride;
    if (outcome === UNSETTLED) {
      if (rung === LARGE_RUNG) return false;
      kernel.widenMedium(address);
      return this.climb(LARGE_RUNG, age + generation, limits);
    }
    this.lifespan = age + generation;
    this.outcome = outcome;
    this.rung = rung;
    this.cycle = address;
    return true;
  }

  private staysWithin(rung: Rung, lastGeneration: number, maxPopulation: number): boolean {
    if (maxPopulation >= rung.board.side * rung.board.side) return true;
    const populationAt =
      rung === MEDIUM_RUNG ? this.kernel.populationOfMedium : this.kernel.populationOfLarge;
    for (let generation = 0; generation <= lastGeneration; generation++) {
      if (populationAt(rung.history + generation * rung.stride) > maxPopulation) return false;
    }
    return true;
  }
}
