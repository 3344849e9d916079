import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';

const MESSAGES = [
  '',
  'not JSON',
  'null',
  '{"type":"result"}',
  '{"type":"heartbeat","worker":"x","threads":-1}',
  '{"id":"unit-1","body":{"type":"unit","work":{"spec":{"kind":"box","width":-4}}}}',
];

/** Writes rubbish where each running coordinator reads reports, and where its workers read jobs. */
export async function sendMalformedMessages(redis: Redis): Promise<void> {
  for (const presence of await redis.keys('knightlife:*:alive')) {
    const prefix = presence.replace(/:alive$/, '');
    await redis.rpush(`${prefix}:reports`, ...MESSAGES, Buffer.from([0xff, 0xfe, 0]));
    const queue = new Queue('shared', { connection: redis, prefix });
    await queue.addBulk([...MESSAGES, { not: 'a text' }].map((data) => ({ name: 'unit', data })));
    await queue.close();
    // Beneath BullMQ's own format: a job whose data it cannot parse, and an id with no job.
    await redis.hset(`${prefix}:shared:torn`, { name: 'unit', data: '{"id":', opts: '{}' });
    await redis.lpush(`${prefix}:shared:wait`, 'torn', 'absent');
  }
}
