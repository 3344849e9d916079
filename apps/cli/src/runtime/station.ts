import { apiOf, Coordinator } from '@knightlife/coordinator';
import type { Ledger } from '@knightlife/ledger';
import type { Api } from '@knightlife/protocol';
import { type CoordinatorLink, inProcessTransport, type Log, SILENT_LOG } from '@knightlife/transport';
import { startWorker, type Worker } from '@knightlife/worker';
import { newPool } from './pool.ts';

const LOCAL_WORKER = 'local';

export interface StationOptions {
  ledger: Ledger;
  log: Log;
  isLasting: boolean;
  /** Who does the work: workers at the far end of a link, this many threads here, or nobody. */
  labour: CoordinatorLink | { threads: number | undefined } | null;
}

/** A coordinator with all that it runs on. */
export interface Station {
  coordinator: Coordinator;
  api: Api;
  /** Also closes the ledger and the link. */
  close(): Promise<void>;
}

export function openStation({ ledger, log, isLasting, labour }: StationOptions): Station {
  const isLocal = labour !== null && 'threads' in labour;
  const inProcess = inProcessTransport();
  const link = labour === null || isLocal ? inProcess.coordinator : labour;
  const pool = newPool(isLocal ? labour.threads : 1);
  const coordinator = new Coordinator({ ledger, link, referee: pool, log, isLasting });
  let worker: Worker | undefined;
  if (isLocal) {
    pool.start();
    // There is no other worker to turn to, so each start gives this one a new chance.
    ledger.workers.setStanding(LOCAL_WORKER, 'pending', null);
    worker = startWorker({
      id: LOCAL_WORKER,
      transport: inProcess.worker(),
      pool,
      log: SILENT_LOG,
    });
    void worker.turnedAway.then((reason) =>
      coordinator.fail(new Error(`this machine failed a check of its own results, and was ${reason}`)),
    );
  }
  return {
    coordinator,
    api: apiOf(coordinator),
    async close() {
      await coordinator.close();
      await worker?.stop();
      await pool.close();
      ledger.close();
    },
  };
}
