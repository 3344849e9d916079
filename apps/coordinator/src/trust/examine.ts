import type { CheckKind } from '@knightlife/ledger';
import { isFrontSpec } from '@knightlife/protocol';
import { TIMING } from '@knightlife/transport';
import type { Coordinator } from '../coordinator.ts';
import type { Presence } from '../roster.ts';
import { newAdmission } from './admission.ts';
import { quarantine } from './quarantine.ts';

/**
 * Tests each worker whose test is due. A local search's worker is tested only once there is work for it, and
 * on the seed kernel only if that work has seeds: to compile the kernel takes longer than many a glider search.
 */
export function examineWorkers(coordinator: Coordinator): void {
  const { roster, schedule, isLasting } = coordinator;
  if (!isLasting && schedule.runs.length === 0) return;
  const withLife = isLasting || schedule.runs.some(({ search }) => !isFrontSpec(search.spec));
  for (const presence of roster.available) {
    if (withLife && presence.standing === 'admitted' && !presence.wasTestedOnLife) {
      roster.setStanding(presence.id, 'pending', null);
    }
    if (presence.testDueAt <= Date.now()) examine(coordinator, presence, withLife);
  }
}

/** Sends the worker an admission test. Passing admits it; one wrong answer quarantines it. */
function examine(coordinator: Coordinator, presence: Presence, withLife: boolean): void {
  const { ledger, roster, assignments, log } = coordinator;
  const worker = presence.id;
  const admission = newAdmission({ withLife });
  presence.testDueAt = Infinity;
  assignments.give({
    body: admission.test,
    worker,
    onLost: () => (presence.testDueAt = 0),
    onAnswer(answer) {
      if (answer.type === 'failure') {
        log.warn({ worker, cause: answer.error }, 'a worker could not run its admission test');
        roster.setStanding(
          worker,
          'pending',
          `its admission test did not run: ${answer.error.slice(0, 300)}`,
        );
        presence.testDueAt = Date.now() + TIMING.silence;
        return;
      }
      presence.testDueAt = Date.now() + TIMING.retest;
      presence.wasTestedOnLife = withLife;
      const failedKinds = Object.entries(admission.mark(answer.output)).flatMap(([kind, marks]) => {
        const passed = marks.filter(Boolean).length;
        ledger.workers.score(worker, kind as CheckKind, passed, marks.length - passed);
        return passed < marks.length ? [kind] : [];
      });
      if (failedKinds.length === 0) roster.setStanding(worker, 'admitted', null);
      else quarantine(coordinator, worker, `it gave wrong answers at admission (${failedKinds.join(', ')})`);
    },
  });
}
