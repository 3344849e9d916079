import type { Growth } from '../fate/growth.ts';
import type { Fate } from '../fate/settle.ts';
import { addResidues, EMPTY_RESIDUE, OUTCOME_NUMBERS, seedResidue } from './residue.ts';

export interface Holdout {
  rank: number;
  reason: 'generations' | 'population';
  growth?: Growth;
}

/** What a range of seeds became. */
export interface Census {
  seeds: number;
  died: number;
  byPeriod: Record<string, number>;
  moving: number;
  unresolved: number;
  /** Over the resolved seeds. */
  lifespanSum: number;
  /** Among equal lifespans, the least rank. */
  longest: { lifespan: number; rank: number } | null;
  residue: string;
  /** In order of code. `rank` is the least rank whose seed ends with the object. */
  objects: { code: string; count: number; rank: number }[];
  /** In order of rank. */
  holdouts: Holdout[];
}

/** Adds up a census. The order in which things are added makes no difference. */
export class CensusTally {
  private readonly byOutcome = new Map<number, number>();
  private readonly objects = new Map<string, Census['objects'][number]>();
  private readonly holdouts: Holdout[] = [];
  private lifespanSum = 0;
  private longest: Census['longest'] = null;
  private residue = EMPTY_RESIDUE;

  addFate(rank: number, { fate, growth }: { fate: Fate; growth: Growth | null }): void {
    const outcome = fate.outcome === 'periodic' ? fate.period : OUTCOME_NUMBERS[fate.outcome];
    this.addOutcome(outcome, 1);
    this.addResidue(seedResidue(rank, outcome, fate.outcome === 'unresolved' ? 0 : fate.lifespan));
    if (fate.outcome === 'unresolved') {
      this.holdouts.push({ rank, reason: fate.reason, ...(growth && { growth }) });
      return;
    }
    this.addLifespans(fate.lifespan, { lifespan: fate.lifespan, rank });
    for (const { code, count } of fate.objects) this.addObject(code, count, rank);
  }

  /** `outcome` is a period, or one of `OUTCOME_NUMBERS`. */
  addOutcome(outcome: number, seeds: number): void {
    this.byOutcome.set(outcome, (this.byOutcome.get(outcome) ?? 0) + seeds);
  }

  addResidue(residue: string): void {
    this.residue = addResidues(this.residue, residue);
  }

  addLifespans(sum: number, longest: NonNullable<Census['longest']>): void {
    this.lifespanSum += sum;
    const lead = this.longest
      ? longest.lifespan - this.longest.lifespan || this.longest.rank - longest.rank
      : 1;
    if (lead > 0) this.longest = longest;
  }

  addObject(code: string, count: number, rank: number): void {
    let known = this.objects.get(code);
    if (!known) this.objects.set(code, (known = { code, count: 0, rank }));
    known.count += count;
    known.rank = Math.min(known.rank, rank);
  }

  census(): Census {
    const { died, moving, unresolved } = OUTCOME_NUMBERS;
    const outcomes = [...this.byOutcome];
    return {
      seeds: outcomes.reduce((sum, [, seeds]) => sum + seeds, 0),
      died: this.byOutcome.get(died) ?? 0,
      byPeriod: Object.fromEntries(outcomes.filter(([outcome]) => outcome > died && outcome < moving)),
      moving: this.byOutcome.get(moving) ?? 0,
      unresolved: this.byOutcome.get(unresolved) ?? 0,
      lifespanSum: this.lifespanSum,
      longest: this.longest,
      residue: this.residue,
      objects: [...this.objects.keys()].sort().map((code) => this.objects.get(code)!),
      holdouts: this.holdouts.toSorted((a, b) => a.rank - b.rank),
    };
  }
}
