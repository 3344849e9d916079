import { messageOf } from '@knightlife/protocol';
import type { Redis } from 'ioredis';
import type { Log } from '../log.ts';
import { CHANNELS_KEY, isChannel, prefixOf, presenceKey } from './keys.ts';

export async function listChannels(redis: Redis): Promise<{ alive: string[]; dead: string[] }> {
  const channels = (await redis.smembers(CHANNELS_KEY)).filter(isChannel);
  const presences = channels.length > 0 ? await redis.mget(channels.map(presenceKey)) : [];
  return {
    alive: channels.filter((_, index) => presences[index]),
    dead: channels.filter((_, index) => !presences[index]),
  };
}

export async function eraseChannel(redis: Redis, channel: string): Promise<void> {
  for await (const keys of redis.scanStream({ match: `${prefixOf(channel)}:*`, count: 1000 })) {
    if (keys.length > 0) await redis.unlink(keys);
  }
}

/** Runs `work` now and then every so often, but never twice at once or while Redis is down. Gives its stop. */
export function whileConnected(
  redis: Redis,
  log: Log,
  everyMs: number,
  work: () => Promise<void>,
): () => void {
  let isBusy = false;
  const run = (): void => {
    if (isBusy || redis.status !== 'ready') return;
    isBusy = true;
    void work()
      .catch((error: unknown) => log.warn({ cause: messageOf(error) }, 'a Redis command failed'))
      .finally(() => (isBusy = false));
  };
  run();
  const timer = setInterval(run, everyMs);
  return () => clearInterval(timer);
}
