import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@knightlife/core';
import { messageOf } from '@knightlife/protocol';
import { Redis, type RedisOptions } from 'ioredis';
import type { Log } from '../log.ts';
import { TIMING } from '../timing.ts';

const CONNECT_TIMEOUT_MS = 3000;

/** The longest that a blocking read waits, ours or BullMQ's. */
export const BLOCKING_SECONDS = 5;

/** By the path, or by `?db=`. */
function databaseOf({ pathname, searchParams }: URL): number {
  const given = [pathname.slice(1), ...searchParams.getAll('db')].filter((text) => text !== '');
  if (!given.every((text) => /^\d+$/.test(text))) throw new Error();
  if (new Set(given.map(Number)).size > 1)
    throw new InputError('the Redis URL names two databases; give one');
  return Number(given[0] ?? 0);
}

/** Only `address` is ever shown: no error or log quotes the URL, which may hold a password. */
function readUrl(text: string): { options: RedisOptions; address: string; hasOthers: boolean } {
  try {
    const url = new URL(text);
    if (!/^rediss?:$/.test(url.protocol) || !url.hostname || url.hash) throw new Error();
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const options: RedisOptions = {
      host,
      port: Number(url.port || 6379),
      db: databaseOf(url),
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || undefined,
      // Hosted Redis services route by the TLS server name, which must not be an IP address.
      tls:
        url.protocol === 'rediss:' ? { servername: /^[\d.]+$|:/.test(host) ? undefined : host } : undefined,
    };
    const hasOthers = [...url.searchParams.keys()].some((name) => name !== 'db');
    return { options, address: `${url.hostname}:${options.port}`, hasOthers };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      'the Redis URL is malformed; write it as redis://[[user]:password@]host[:port][/db], or rediss:// for TLS, and percent-encode any of / ? # % in the password',
    );
  }
}

/** Without this first try, which does not retry, a wrong address or password would hang for ever. */
async function infoFrom(options: RedisOptions, address: string): Promise<string> {
  // The usual greetings would swallow the one answer that a Redis in protected mode gives.
  const withoutGreetings = { protocol: 2, disableClientInfo: true } as const;
  const probe = new Redis({
    ...options,
    ...withoutGreetings,
    lazyConnect: true,
    retryStrategy: null,
    maxRetriesPerRequest: 0,
  });
  let firstError: unknown;
  probe.on('error', (error) => (firstError ??= error));
  const timeout = sleep(CONNECT_TIMEOUT_MS, undefined, { ref: false }).then(() => {
    throw new Error('no answer in time');
  });
  try {
    const info = await Promise.race([probe.connect().then(() => probe.info()), timeout]);
    if (firstError) throw firstError;
    return info;
  } catch (error) {
    const cause = messageOf(firstError ?? error) || 'no connection';
    if (cause.includes('protected mode')) {
      throw new Error(
        `Redis at ${address} has no password, so it refuses other machines; start it with --requirepass, and put the password in the URL`,
      );
    }
    if (!/WRONGPASS|NOAUTH|AUTH/.test(cause)) throw new Error(`cannot reach Redis at ${address}: ${cause}`);
    throw new Error(`Redis at ${address} refused the login: the password in the URL is missing or wrong`);
  } finally {
    probe.disconnect();
  }
}

/** Why knightlife cannot use the server that gave this answer to INFO, if it cannot. */
function flawIn(info: string): string | undefined {
  const field = (name: string): string | undefined => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
  if (field('cluster_enabled') === '1')
    return 'is in cluster mode, which knightlife does not support; use a single primary';
  if (/^(redis|server)_mode:sentinel/m.test(info)) return "is a Sentinel; give the primary's own address";
  if (field('role') === 'slave') return "is a read-only replica; give the primary's address";
  const policy = field('maxmemory_policy') ?? 'noeviction';
  if (policy !== 'noeviction')
    return `has maxmemory-policy ${policy}, which can corrupt queues; set noeviction`;
  return undefined;
}

/** A connection that has worked once, and from then on reconnects for as long as it takes. */
export async function connectRedis(url: string, log: Log): Promise<Redis> {
  const { options, address, hasOthers } = readUrl(url);
  const flaw = flawIn(await infoFrom(options, address));
  if (flaw) throw new Error(`Redis at ${address} ${flaw}`);
  if (hasOthers) log.warn('of the parameters after ? in the Redis URL, only db is read');
  let demotedAt = -Infinity;
  const redis = new Redis({
    ...options,
    maxRetriesPerRequest: null,
    keepAlive: 5000,
    // A dropped link gives no error, and keep-alive probes are not sent while a command is unacknowledged.
    socketTimeout: 1000 * BLOCKING_SECONDS + TIMING.silence,
    // After a failover the old primary keeps its clients, and only a new connection finds its successor.
    reconnectOnError({ message }) {
      if (!message.includes('READONLY')) return false;
      if (performance.now() - demotedAt > TIMING.silence)
        log.warn({ redis: address }, 'Redis has become a replica; reconnecting');
      demotedAt = performance.now();
      return true;
    },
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
