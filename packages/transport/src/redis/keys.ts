/**
 * Each run of a coordinator has a channel of its own, named at random, and every key of its work starts with
 * that channel's prefix. So two coordinators never mix their work, and what a dead one left is easy to sweep.
 */
export const CHANNELS_KEY = 'knightlife:channels';

export function isChannel(text: string): boolean {
  return /^[0-9a-f]{16}$/.test(text);
}

export function prefixOf(channel: string): string {
  return `knightlife:${channel}`;
}

/** Expires unless the coordinator renews it. */
export function presenceKey(channel: string): string {
  return `${prefixOf(channel)}:alive`;
}

/** A plain list: a report needs no lock and no retry, since whatever is lost is asked for again. */
export function reportsKey(channel: string): string {
  return `${prefixOf(channel)}:reports`;
}

export function queueName(worker: string | undefined): string {
  return worker === undefined ? 'shared' : `own-${worker}`;
}
