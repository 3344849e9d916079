import type { UnitResult, Work } from '@knightlife/protocol';
import { runSeedUnit } from './census/run-seed-unit.ts';

/** A pure function of the spec and the unit: any two workers give the same result. */
export function runUnit({ spec, unit }: Work): UnitResult {
  return runSeedUnit(spec, unit);
}
