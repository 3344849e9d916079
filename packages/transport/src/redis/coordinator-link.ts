import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, type Report, report } from '@knightlife/protocol';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Log } from '../log.ts';
import type { CoordinatorLink, Delivery } from '../links.ts';
import { TIMING } from '../timing.ts';
import { eraseChannel, listChannels, whileConnected } from './channels.ts';
import { briefly, connectRedis } from './connection.ts';
import { CHANNELS_KEY, prefixOf, presenceKey, queueName, reportsKey } from './keys.ts';
import { liveJobs } from './live-jobs.ts';
import { readMessage } from './read-message.ts';

const REPORTS_AT_ONCE = 50;

export class RedisCoordinatorLink implements CoordinatorLink {
  readonly kind = 'redis';
  readonly #channel = randomBytes(8).toString('hex');
  readonly #queues = new Map<string | undefined, Queue>();
  readonly #stops: (() => void)[];
  #deadChannels: string[] = [];
  #isClosed = false;

  private constructor(
    private readonly redis: Redis,
    private readonly log: Log,
  ) {
    this.#stops = [
      whileConnected(redis, log, TIMING.heartbeat, () => this.#announce()),
      whileConnected(redis, log, 3 * TIMING.silence, () => this.#sweepDeadChannels()),
    ];
  }

  static async connect(url: string, log: Log): Promise<RedisCoordinatorLink> {
    return new RedisCoordinatorLink(await connectRedis(url, log), log);
  }

  /** The shared queue, and those of the workers that have been sent a job. */
  get queues(): Queue[] {
    this.#queueOf(undefined);
    return [...this.#queues.values()];
  }

  listen(onReport: (report: Report) => void): void {
    const blocking = this.redis.duplicate().on('error', () => {});
    this.#stops.push(() => blocking.disconnect());
    void this.#readReports(blocking, onReport);
  }

  async send(deliveries: readonly Delivery[]): Promise<void> {
    const workers = new Set(deliveries.map(({ worker }) => worker));
    const sends = [...workers].map((worker) =>
      this.#queueOf(worker).addBulk(
        deliveries
          .filter((delivery) => delivery.worker === worker)
          .map(({ job }) => ({
            name: job.body.type,
            data: JSON.stringify(job),
            opts: { jobId: job.id, removeOnComplete: true, removeOnFail: true },
          })),
      ),
    );
    await Promise.all(sends);
  }

  async withdraw(deliveries: readonly Delivery[]): Promise<void> {
    await Promise.all(deliveries.map(({ job, worker }) => this.#queueOf(worker).remove(job.id)));
  }

  async missing(deliveries: readonly Delivery[]): Promise<Delivery[]> {
    if (this.redis.status !== 'ready') return [];
    const live = new Map<string | undefined, Set<string>>();
    const workers = [...new Set(deliveries.map(({ worker }) => worker))];
    await Promise.all(
      workers.map(async (worker) => live.set(worker, await liveJobs(this.redis, this.#queueOf(worker)))),
    );
    return deliveries.filter(({ job, worker }) => !live.get(worker)!.has(job.id));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const stop of this.#stops) stop();
    await briefly(Promise.all([...this.#queues.values()].map((queue) => queue.close())));
    // The channel stays listed, so that a later coordinator sweeps what workers write to it after this.
    await briefly(eraseChannel(this.redis, this.#channel));
    this.redis.disconnect();
  }

  #queueOf(worker: string | undefined): Queue {
    let queue = this.#queues.get(worker);
    if (!queue) {
      const prefix = prefixOf(this.#channel);
      queue = new Queue(queueName(worker), {
        connection: this.redis,
        prefix,
        streams: { events: { maxLen: 100 } },
      });
      queue.on('error', () => {});
      this.#queues.set(worker, queue);
    }
    return queue;
  }

  async #announce(): Promise<void> {
    await this.redis.set(presenceKey(this.#channel), '1', 'PX', TIMING.silence);
    await this.redis.sadd(CHANNELS_KEY, this.#channel);
  }

  /** Only a channel found dead twice running is swept, by when its workers have left it. */
  async #sweepDeadChannels(): Promise<void> {
    const { dead } = await listChannels(this.redis);
    for (const channel of dead.filter((channel) => this.#deadChannels.includes(channel))) {
      await eraseChannel(this.redis, channel);
      await this.redis.srem(CHANNELS_KEY, channel);
    }
    this.#deadChannels = dead;
  }

  async #readReports(blocking: Redis, onReport: (report: Report) => void): Promise<void> {
    const key = reportsKey(this.#channel);
    while (!this.#isClosed) {
      try {
        const texts = (await blocking.lpop(key, REPORTS_AT_ONCE)) ?? (await blocking.blpop(key, 5))?.slice(1);
        for (const text of texts ?? []) {
          const message = readMessage(report, text, this.log);
          if (message && !this.#isClosed) onReport(message);
        }
      } catch (error) {
        if (this.#isClosed) return;
        this.log.warn({ cause: messageOf(error) }, 'cannot read reports');
        if (messageOf(error).startsWith('WRONGTYPE')) await briefly(this.redis.unlink(key));
        await sleep(TIMING.heartbeat);
      }
    }
  }
}
