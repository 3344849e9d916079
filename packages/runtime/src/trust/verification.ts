// What `verify` asks of a coordinator.
import type { Search, StoredUnit } from '@knightlife/ledger';
import type { Task, Work } from '@knightlife/protocol';
import type { Context } from '../state/context.ts';
import { auditTask, convict } from './dispute.ts';
import { inspect } from './inspect.ts';

/** No worker checks its own unit: with no other, or if that one fails to, the coordinator does. */
export async function checkElsewhere(
  { roster, assignments, pool }: Context,
  unit: StoredUnit,
  work: Work,
): Promise<string> {
  const body: Task = { type: 'check', work };
  const worker = roster.anotherThan(unit.worker!);
  const answer = worker === undefined ? null : await assignments.ask(body, worker);
  return answer?.type === 'result' ? answer.output : (await pool.run(body)).output;
}

/**
 * Acts on a done unit that failed a check, and gives the workers that it quarantined. The coordinator's own run says
 * who was wrong. A unit that the checker refuted is taken back even if that run agrees with it.
 */
export async function settleFailedCheck(
  coordinator: Context,
  search: Search,
  unit: StoredUnit,
  { check, fault }: { check: 'rerun' | 'independent'; fault: string },
): Promise<string[]> {
  const { ledger, pool, log } = coordinator;
  const plan = coordinator.planOf(search);
  const isComparable = plan.canAudit?.(unit) !== false;
  const ran = isComparable ? await pool.run(auditTask({ plan }, unit)).catch(() => null) : null;
  if (ledger.units.get(unit.id)?.digest !== unit.digest) return [];
  const truth = ran && (await inspect(coordinator, { plan, search }, unit, ran.output));
  if (truth && 'digest' in truth && truth.digest !== unit.digest) {
    // An auditor who passed it gave the same wrong result.
    const guilty = [unit.worker!, ledger.units.auditorOf(unit.id)].filter((worker) => worker !== null);
    for (const worker of guilty) convict(coordinator, worker, search, unit);
    return guilty;
  }
  if (check === 'rerun' && truth && 'digest' in truth) return [];
  ledger.transaction(() => {
    coordinator.planOf(search).takeBack([unit.id]);
    if (isComparable) {
      // Either the engine is at fault, or the unit dropped a repeat of a front that another unit lied about.
      ledger.units.noteFailure(
        unit.id,
        null,
        `it failed a check, yet this engine gives the same result: ${fault}`,
        1,
      );
      ledger.units.drawAudits(search.key, 1, coordinator.ownWorker);
    }
    if (ledger.searches.byKey(search.key).state === 'done') coordinator.reopen(search.key);
  });
  log.error({ search: search.id, unit: unit.id, fault }, 'a unit failed a check, and is taken back');
  return [];
}
