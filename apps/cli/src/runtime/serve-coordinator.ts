import { checkExposure, type Server, startServer } from '@knightlife/coordinator/http';
import { Ledger } from '@knightlife/ledger';
import { dataFolder, removeHolder, writeHolder } from './data-folder.ts';
import { serviceLog } from './log.ts';
import { openStation } from './station.ts';
import { exitSoon, stopSignal } from './stop-signal.ts';

export interface CoordinatorSettings {
  data?: string;
  redis?: string;
  host: string;
  port: number;
  token?: string;
  threads?: number;
}

/** Runs until a signal, or throws the error that stopped the coordinator. */
export async function serveCoordinator({
  data,
  redis,
  host,
  port,
  token,
  threads,
}: CoordinatorSettings): Promise<void> {
  checkExposure({ host, token });
  const stopped = stopSignal();
  const log = await serviceLog();
  const folder = dataFolder(data);
  const ledger = Ledger.hold(folder);
  const link = redis
    ? await (await import('@knightlife/transport/redis')).RedisCoordinatorLink.connect(redis, log)
    : undefined;
  const station = openStation({ ledger, log, isLasting: true, labour: link ?? { threads } });
  let server: Server | undefined;
  try {
    const dashboard = new URL('./dashboard/', import.meta.url);
    const queues = link && (() => link.queues);
    server = await startServer(station.coordinator, station.api, { host, port, token, dashboard, queues });
    writeHolder(folder, { url: server.url, run: server.run, token, pid: process.pid, isLasting: true });
    log.info({ url: server.url, data: folder, transport: station.coordinator.link.kind }, 'listening');
    await Promise.race([stopped, station.coordinator.failed.then((error) => Promise.reject(error))]);
  } finally {
    exitSoon();
    removeHolder(folder);
    await server?.close();
    await station.close();
  }
  log.info('stopped');
}
