import type { EventEmitter } from 'node:events';
import type { Api, Listener } from '@knightlife/api';
import type { Coordinator } from '../scheduler/coordinator.ts';

/** Serves the API on a free port of the loopback address. HTTP is the apps' affair, so they bring this. */
export type Listen = (
  coordinator: Coordinator,
  api: Api,
  token: string,
) => Promise<{ url: string; run: string; close(): Promise<void> }>;

export interface ConnectOptions {
  data?: string;
  server?: string;
  token?: string;
  threads?: number;
  listen: Listen;
}

/** `run` needs someone to do the work; `detach` needs that to go on after this command has ended. */
export type Need = 'read' | 'write' | 'run' | 'detach';

export interface Connection {
  api: Api;
  /** Who coordinates: another process, this one, or nobody. */
  where: 'server' | 'here' | 'ledger';
  /** With `ledger`: a process that seems to hold it, but did not answer in time. */
  silentPid?: number;
  /** Where this process does the work: emits `stop` whenever a search stops running. */
  events?: EventEmitter;
  /** Where another process coordinates: its stream of events. */
  listen?: Listener;
  close(): Promise<void>;
}
