import { setImmediate as nextTurn } from 'node:timers/promises';
import { LedgerError, type StoredUnit } from '@knightlife/ledger';
import { LARGE_OUTPUT_BYTES, messageOf } from '@knightlife/protocol';
import { resultDigest } from '@knightlife/searches';
import { ZodError } from 'zod';
import type { Context } from '../state/context.ts';
import type { Run } from '../state/schedule.ts';

export interface Inspected {
  unit: StoredUnit;
  result: object;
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
  { cataloguer }: Context,
  { plan, search }: Pick<Run, 'plan' | 'search'>,
  unit: StoredUnit,
  output: string,
): Promise<Inspected | Rejection> {
  let inReplay = false;
  try {
    const scanned = plan.scan?.(unit, output);
    const result = scanned ?? plan.read(unit, JSON.parse(output));
    if (output.length >= LARGE_OUTPUT_BYTES) await nextTurn();
    const json = scanned ? output : JSON.stringify(result);
    inReplay = true;
    const replays = await cataloguer.replay(search.spec.rule, plan.codesIn(result));
    await plan.replay?.(result);
    return { unit, result, json, digest: resultDigest(json), replays };
  } catch (error) {
    if (error instanceof LedgerError) throw error;
    const isMalformed = error instanceof ZodError || error instanceof SyntaxError;
    return { flaw: isMalformed ? 'it is malformed' : messageOf(error).slice(0, 300), inReplay };
  }
}
