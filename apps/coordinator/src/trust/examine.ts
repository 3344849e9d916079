import type { CheckKind } from '@knightlife/ledger';
import { TIMING } from '@knightlife/transport';
import type { Coordinator } from '../coordinator.ts';
import type { Presence } from '../roster.ts';
import { newAdmission } from './admission.ts';
import { quarantine } from './quarantine.ts';

/** Sends the worker an admission test. Passing admits it; one wrong answer quarantines it. */
export function examine(coordinator: Coordinator, presence: Presence): void {
  const { ledger, roster, assignments, log } = coordinator;
  const worker = presence.id;
  const admission = newAdmission();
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
