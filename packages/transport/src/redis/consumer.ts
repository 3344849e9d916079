import { job as jobSchema } from '@knightlife/protocol';
import { type Job, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Log } from '../log.ts';
import type { Consumer, JobHandler } from '../links.ts';
import { TIMING } from '../timing.ts';
import { briefly } from './connection.ts';
import { readMessage } from './read-message.ts';

export interface QueueAddress {
  redis: Redis;
  prefix: string;
  name: string;
}

export function consumeQueue(
  { redis, prefix, name }: QueueAddress,
  concurrency: number,
  handle: JobHandler,
  log: Log,
): Consumer {
  const running = new Set<Promise<void>>();
  let isStopping = false;

  const process = async (queued: Job, token?: string, signal?: AbortSignal): Promise<void> => {
    const job = readMessage(jobSchema, queued.data, log);
    if (!job) return;
    if (!isStopping) await handle(job, signal!);
    if (!isStopping && !signal!.aborted) return;
    // With the lock lost this fails, and rightly: the job is already another worker's.
    await queued.moveToWait(token).catch(() => {});
    throw new WaitingError();
  };

  // BullMQ passes the signal only to a processor that declares all three parameters.
  const worker = new Worker(
    name,
    (queued, token, signal) => {
      const run = process(queued, token, signal);
      running.add(run);
      return run.finally(() => running.delete(run));
    },
    {
      connection: redis,
      prefix,
      concurrency,
      lockDuration: TIMING.lock,
      stalledInterval: TIMING.sweep,
      runRetryDelay: TIMING.heartbeat,
      removeOnComplete: { count: 0 },
      removeOnFail: { count: 0 },
    },
  );
  worker.on('error', (error) => log.debug({ cause: error.message }, 'queue error'));
  worker.on('lockRenewalFailed', (ids) => ids.forEach((id) => worker.cancelJob(id)));

  return {
    async stop() {
      isStopping = true;
      await worker.pause(true);
      worker.cancelAllJobs();
      await briefly(Promise.allSettled(running));
      await briefly(worker.close(true), 500);
    },
  };
}
