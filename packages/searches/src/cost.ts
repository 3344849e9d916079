import type { Ledger } from '@knightlife/ledger';
import type { AnySpec, SearchState, Verdict } from '@knightlife/protocol';

/** A likely figure, and the range in which the true one usually lies. */
export interface Span {
  likely: number;
  low: number;
  high: number;
}

export interface Cost {
  /** Null where the size is unknown until the search ends. */
  seeds: number | null;
  exact: boolean;
  /** Null where it cannot be told; `reason` then says why, and `low` is still a lower bound. */
  cpuSeconds: number | null;
  low: number;
  high: number | null;
  reason?: string;
}

/** Calls the family's `sample` on some thread. */
export type Sampler = (spec: AnySpec, request: object) => Promise<unknown>;

/** Where a search in the ledger stands. */
export interface Outcome<Spec extends AnySpec = AnySpec> {
  id: string;
  spec: Spec;
  state: SearchState;
  /** Null unless it is done, and asks whether something exists. */
  verdict: Verdict | null;
  /** What the rate counts. */
  work: number;
  cpuSeconds: number;
  isImported?: boolean;
}

/** How the searches of a family bear on each other. */
export interface Relations<Spec extends AnySpec = AnySpec> {
  /** Searches say something of each other only if they have the same topic. */
  topicOf(spec: Spec): string;
  /** Whether the verdict of `known`, of the same topic, is also that of `spec`. */
  settles(known: Outcome<Spec>, spec: Spec): boolean;
  /** Whether the catalogue shows its verdict to be false. */
  isContradicted(known: Outcome<Spec>, ledger: Ledger): boolean;
  /** CPU seconds, from the searches of its topic alone; null if they give no hint. */
  extrapolate(spec: Spec, known: readonly Outcome<Spec>[]): number | null;
}

export interface EstimateContext<Spec extends AnySpec = AnySpec> {
  sample: Sampler;
  /** How long the sample may take. */
  milliseconds: number;
  /** The ledger's searches of the same topic. */
  known: readonly Outcome<Spec>[];
}

export function scaled({ likely, low, high }: Span, factor: number): Span {
  return { likely: likely * factor, low: low * factor, high: high * factor };
}

export function added({ likely, low, high }: Span, amount: number): Span {
  return { likely: likely + amount, low: low + amount, high: high + amount };
}
