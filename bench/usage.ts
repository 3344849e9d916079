// What a running process has used, from Linux's /proc.
import { readdirSync, readFileSync } from 'node:fs';
import type { Program } from '../test/support/index.ts';

const TICKS_A_SECOND = 100;

function secondsIn(path: string): number {
  const [user, system] = readFileSync(path, 'utf8').split(') ')[1]!.split(' ').slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

/** User and system time, of every thread. */
export function cpuSecondsOf({ pid }: Program): number {
  return secondsIn(`/proc/${pid}/stat`);
}

/** The same to the nanosecond, but without the threads that have ended. */
export function exactSecondsOf({ pid }: Program): number {
  const secondsOf = (thread: string): number =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')) / 1e9;
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + secondsOf(thread), 0);
}

/** Of its event loop alone. */
export function loopSecondsOf({ pid }: Program): number {
  return secondsIn(`/proc/${pid}/task/${pid}/stat`);
}

export function peakMegabytesOf({ pid }: Program): number {
  return Number(/^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;
}
