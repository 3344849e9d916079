import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@knightlife/core';
import { messageOf } from '@knightlife/protocol';
import { Redis, type RedisOptions } from 'ioredis';
import type { Log } from '../log.ts';

const CONNECT_TIMEOUT_MS = 3000;

/** Only `address` is ever shown: no error or log quotes the URL, which may hold a password. */
function readUrl(text: string): { options: RedisOptions; address: string } {
  try {
    const url = new URL(text);
    const database = /^\/?(\d*)$/.exec(url.pathname)?.[1];
    if (!/^rediss?:$/.test(url.protocol) || !url.hostname || database === undefined || url.hash)
      throw new Error();
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const options: RedisOptions = {
      host,
      port: Number(url.port || 6379),
      db: Number(database),
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || undefined,
      // Hosted Redis services route by the TLS server name, which must not be an IP address.
      tls:
        url.protocol === 'rediss:' ? { servername: /^[\d.]+$|:/.test(host) ? undefined : host } : undefined,
    };
    return { options, address: `${url.hostname}:${options.port}` };
  } catch {
    throw new InputError(
      'the Redis URL is malformed; write it as redis://[[user]:password@]host[:port][/db], or rediss:// for TLS, and percent-encode any of / ? # % in the password',
    );
  }
}

/** Without this first try, which does not retry, a wrong address or password would hang for ever. */
async function evictionPolicyAt(options: RedisOptions, address: string): Promise<string | undefined> {
  const probe = new Redis({ ...options, lazyConnect: true, retryStrategy: null, maxRetriesPerRequest: 0 });
  let firstError: unknown;
  probe.on('error', (error) => (firstError ??= error));
  const timeout = sleep(CONNECT_TIMEOUT_MS, undefined, { ref: false }).then(() => {
    throw new Error('no answer in time');
  });
  try {
    const info = await Promise.race([probe.connect().then(() => probe.info('memory')), timeout]);
    if (firstError) throw firstError;
    return /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
  } catch (error) {
    const cause = messageOf(firstError ?? error) || 'no connection';
    if (!/WRONGPASS|NOAUTH|AUTH/.test(cause)) throw new Error(`cannot reach Redis at ${address}: ${cause}`);
    throw new Error(`Redis at ${address} refused the login: the password in the URL is missing or wrong`);
  } finally {
    probe.disconnect();
  }
}

/** A connection that has worked once, and from then on reconnects for as long as it takes. */
export async function connectRedis(url: string, log: Log): Promise<Redis> {
  const { options, address } = readUrl(url);
  const policy = await evictionPolicyAt(options, address);
  if (policy && policy !== 'noeviction') {
    throw new Error(
      `Redis at ${address} has maxmemory-policy ${policy}, which can corrupt queues; set noeviction`,
    );
  }
  const redis = new Redis({
    ...options,
    maxRetriesPerRequest: null,
    keepAlive: 5000,
    retryStrategy: (attempt) => Math.min(100 * attempt, 1000),
  });
  let isDown = false;
  redis.on('error', (error) => {
    if (!isDown) log.warn({ redis: address, cause: messageOf(error) }, 'lost Redis; reconnecting');
    isDown = true;
  });
  redis.on('ready', () => {
    if (isDown) log.info({ redis: address }, 'Redis is back');
    isDown = false;
  });
  await new Promise((resolve) => redis.once('ready', resolve));
  return redis;
}

/** Waits for some tidying up, but not for long: while Redis is down its commands never end. */
export async function briefly(work: Promise<unknown>, milliseconds: number = 1000): Promise<void> {
  await Promise.race([work.catch(() => {}), sleep(milliseconds, undefined, { ref: false })]);
}

/** Sends the commands of this turn in one packet: a write to the socket costs more than a command. */
export function writeTogether({ stream }: Redis): void {
  stream.cork();
  process.nextTick(() => stream.uncork());
}
