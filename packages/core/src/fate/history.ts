import { type Pattern, samePattern } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { type OpenUniverse, stepBy, type Universe } from './universe.ts';

/** A seed being run. It keeps a population and a hash for each generation, and replays to get cells back. */
export class History {
  readonly populations: number[] = [];
  readonly rule: Rule;
  private readonly reopen: () => Universe;
  private readonly universe: Universe;
  private readonly latestWithHash = new Map<number, number>();
  /** For each generation, the latest one before it that has the same hash. */
  private readonly namesakes: (number | undefined)[] = [];

  constructor(seed: Pattern, rule: Rule, open: OpenUniverse) {
    this.rule = rule;
    this.reopen = () => open(seed, rule);
    this.universe = this.reopen();
    this.record();
  }

  get generation(): number {
    return this.populations.length - 1;
  }

  get population(): number {
    return this.populations[this.generation]!;
  }

  cells(): Pattern {
    return this.universe.cells();
  }

  step(): void {
    this.universe.step();
    this.record();
  }

  /** A universe of its own, at a generation of this history. */
  replayTo(generation: number): Universe {
    return stepBy(this.reopen(), generation);
  }

  /** The earlier generation that the present one repeats exactly, with its cells. */
  findRepeat(): { generation: number; cells: Pattern } | null {
    for (let earlier = this.namesakes.at(-1); earlier !== undefined; earlier = this.namesakes[earlier]) {
      if (this.populations[earlier] !== this.population) continue;
      const cells = this.cells();
      if (samePattern(this.replayTo(earlier).cells(), cells)) return { generation: earlier, cells };
    }
    return null;
  }

  private record(): void {
    const hash = this.universe.hash();
    this.populations.push(this.universe.population);
    this.namesakes.push(this.latestWithHash.get(hash));
    this.latestWithHash.set(hash, this.generation);
  }
}
