import { LedgerError, type StoredUnit } from '@knightlife/ledger';
import { messageOf, type UnitResult } from '@knightlife/protocol';
import { ZodError } from 'zod';
import type { Coordinator } from '../coordinator.ts';
import { resultDigest } from '../digest.ts';
import type { Run } from '../schedule.ts';

export interface Inspected {
  unit: StoredUnit;
  result: UnitResult;
  json: string;
  digest: string;
  /** How many of its objects were new, and so replayed. */
  replays: number;
}

export interface Rejection {
  flaw: string;
  inReplay: boolean;
}

/** All that can be checked of a unit's output without running the unit again. */
export async function inspect(
  { cataloguer }: Coordinator,
  { plan, search }: Run,
  unit: StoredUnit,
  output: string,
): Promise<Inspected | Rejection> {
  let inReplay = false;
  try {
    const result = plan.read(unit, JSON.parse(output));
    const json = JSON.stringify(result);
    inReplay = true;
    const replays = await cataloguer.replay(search.spec.rule, plan.codesIn(result));
    return { unit, result, json, digest: resultDigest(json), replays };
  } catch (error) {
    if (error instanceof LedgerError) throw error;
    const isMalformed = error instanceof ZodError || error instanceof SyntaxError;
    return { flaw: isMalformed ? 'it is malformed' : messageOf(error).slice(0, 300), inReplay };
  }
}
