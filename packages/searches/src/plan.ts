import type { Finding, Ledger, PatternRow, StoredUnit } from '@knightlife/ledger';
import type { AnySpec, ManifestHead, PatternEntry, Work } from '@knightlife/protocol';
import type { Outcome, Sampler, Span } from './cost.ts';

export interface PlanContext {
  ledger: Ledger;
  /** Turns the ledger's codes and ranks into patterns that people can load. */
  entries: { of(row: PatternRow): PatternEntry; seedRle(key: number, rank: number): string };
  /** The only way into the catalogue. */
  cataloguer: { record(search: number, rule: string, findings: readonly Finding[]): void };
  /** They share the coordinator's memory. */
  readonly searchesRunning?: number;
}

export type ManifestBody = { spec: AnySpec } & Partial<Pick<ManifestHead, 'format'>>;

export interface Arrival<Result> {
  unit: StoredUnit;
  result: Result;
  /** How long the worker says it took: good for sizing later units, and for nothing else. */
  milliseconds: number;
}

/**
 * All that the coordinator needs to know about one kind of search. A plan's state is in the ledger, so a new
 * plan for the same search goes on where the last one stopped. Methods that write are called in a transaction.
 */
export interface Plan<Result extends object = object> {
  /** Makes the next unit with `ledger.units.open`, or gives null if there is none for now. It aims at `longestMs` at most. */
  openUnit(threads: number, unitSize: number | null, longestMs?: number): StoredUnit | null;
  workOf(unit: StoredUnit): Work;
  /** The same work, in a form that costs less to send to a worker. */
  jobOf?(unit: StoredUnit): Work;
  /** Parses a worker's output, and throws if it cannot be this unit's result. Equal results get equal JSON. */
  read(unit: StoredUnit, output: unknown): Result;
  /** A quicker `read`. Null unless that would accept the text, and its result have just this JSON. */
  scan?(unit: StoredUnit, text: string): Result | null;
  /** False for a done unit to which this engine would rightly give another result, as an earlier engine did it. */
  canAudit?(unit: StoredUnit): boolean;
  /** How many times likelier than others this result is to be audited, for what a lie in it would do. */
  auditWeight?(unit: StoredUnit, result: Result): number;
  /** Of a complete search: whether one lie could make its result, and it is cheap enough to run twice in full. */
  needsFullAudit?(): boolean;
  /** The objects that the result claims, less any known to be real. They have been replayed by the time `accept` is called. */
  codesIn(result: Result): string[];
  /** Runs what else the result claims on the reference stepper, before `accept`. Throws if it is false. */
  replay?(result: Result): Promise<void>;
  /** Merges the results of units that have just been marked done. */
  accept(arrivals: readonly Arrival<Result>[]): void;
  /**
   * For a plan that puts some writing off: does one short piece of what is due, and says whether there was any.
   * Once the search is stopping, all of it is due.
   */
  catchUp?(isStopping: boolean): boolean;
  /** Undoes done units, so that what they covered is done again. */
  takeBack(unitIds: readonly number[]): void;
  /** Asked only while no unit is open or failed, and `openUnit` has just given null. */
  isComplete(): boolean;
  /** What the rate counts, such as seeds or nodes. */
  workIn(result: Result): number;
  /** Null where the size of the search is unknown. `underWay` is the work that running units have reported. */
  extent(underWay?: number): { fraction: number; workLeft: number } | null;
  /** Where `extent` is no guide: the CPU milliseconds left, from a sample of about this length; null if it cannot tell. */
  timeLeft?(sample: Sampler, milliseconds: number): Promise<Span | null>;
  /** Of a done search that asks whether something exists. */
  answer?(): Pick<Outcome, 'verdict' | 'work'>;
  /** The family's part of a status. */
  summary(underWay?: number): { spec: AnySpec };
  /** The family's part of a manifest. It may name an earlier `format`, if it needs no later one. */
  manifestBody(): ManifestBody | Promise<ManifestBody>;
}
