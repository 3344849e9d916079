import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';

/** The field in which BullMQ counts a job's stalls, and the count at which it means to fail the job. */
const STALLS = { field: 'stc', fatal: 2 };

/**
 * The ids of the jobs that will yet be answered. That a job's key exists does not show this: the job may be on
 * no list, or so damaged that BullMQ can neither run nor fail it, and it stalls for ever. Those are deleted.
 */
export async function liveJobs(redis: Redis, queue: Queue): Promise<Set<string>> {
  const lists = await redis
    .multi()
    .lrange(queue.toKey('wait'), 0, -1)
    .lrange(queue.toKey('active'), 0, -1)
    .exec();
  const ids = (lists ?? []).flatMap(([, list]) => (list ?? []) as string[]);
  const stalls = await redis.pipeline(ids.map((id) => ['hget', queue.toKey(id), STALLS.field])).exec();
  const doomed = ids.filter((_, index) => Number(stalls?.[index]?.[1]) >= STALLS.fatal);
  if (doomed.length > 0) await redis.unlink(doomed.map((id) => queue.toKey(id)));
  return new Set(ids.filter((id) => !doomed.includes(id)));
}
