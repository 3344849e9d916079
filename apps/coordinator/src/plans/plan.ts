import type { StoredUnit } from '@knightlife/ledger';
import type { FrontSummary, ManifestBody, SeedSummary, UnitResult, Work } from '@knightlife/protocol';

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
export interface Plan<Result extends UnitResult = UnitResult> {
  /** Makes the next unit with `ledger.units.open`, or gives null if there is none for now. */
  openUnit(threads: number, unitSize: number | null): StoredUnit | null;
  workOf(unit: StoredUnit): Work;
  /** Parses a worker's output, and throws if it cannot be this unit's result. Equal results get equal JSON. */
  read(unit: StoredUnit, output: unknown): Result;
  /** The objects that `accept` will record. They are replayed and put in the catalogue before it is called. */
  codesIn(result: Result): string[];
  /** Merges the results of units that have just been marked done. */
  accept(arrivals: readonly Arrival<Result>[]): void;
  /** Undoes done units, so that what they covered is done again. */
  takeBack(unitIds: readonly number[]): void;
  /** Asked only while no unit is open or failed. */
  isComplete(): boolean;
  /** Seeds or nodes. */
  workIn(result: Result): number;
  /** Null where the size of the search is unknown. */
  extent(): { fraction: number; workLeft: number } | null;
  summary(): SeedSummary | FrontSummary;
  manifestBody(): ManifestBody;
}
