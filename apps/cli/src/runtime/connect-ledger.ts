import { randomUUID } from 'node:crypto';
import { startServer } from '@knightlife/coordinator/http';
import { Ledger, LedgerHeldError } from '@knightlife/ledger';
import { SILENT_LOG } from '@knightlife/transport';
import type { Connection, Need } from './connect.ts';
import { removeHolder, writeHolder } from './data-folder.ts';
import { openStation, type Station } from './station.ts';

/** Lets status, pause and cancel work from another terminal. Gives what ends that. */
async function serveVisitors({ coordinator, api }: Station, folder: string): Promise<() => Promise<void>> {
  const token = randomUUID();
  const server = await startServer(coordinator, api, { host: '127.0.0.1', port: 0, token, isLazy: true });
  try {
    writeHolder(folder, { url: server.url, run: server.run, token, pid: process.pid, isLasting: false });
  } catch (error) {
    await server.close();
    throw error;
  }
  return () => {
    removeHolder(folder);
    return server.close();
  };
}

/** Coordinates in this process. Gives null if the ledger is needed for writing, and another process holds it. */
export async function connectLedger(
  folder: string,
  need: Need,
  threads?: number,
): Promise<Connection | null> {
  let ledger;
  try {
    ledger = need === 'read' ? Ledger.read(folder) : Ledger.hold(folder);
  } catch (error) {
    if (error instanceof LedgerHeldError) return null;
    throw error;
  }
  const labour = need === 'run' ? { threads } : null;
  const station = openStation({ ledger, log: SILENT_LOG, isLasting: false, labour });
  // A search can do without visitors: they are then told that the ledger is held.
  const stopServing = labour && (await serveVisitors(station, folder).catch(() => null));
  return {
    api: station.api,
    where: labour ? 'here' : 'ledger',
    events: labour ? station.coordinator.schedule.events : undefined,
    async close() {
      await stopServing?.();
      await station.close();
    },
  };
}
