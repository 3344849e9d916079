import type { Logger } from 'pino';

export type Log = Pick<Logger, 'debug' | 'info' | 'warn' | 'error'>;

/** For a local command, which reports through its own output and need not load pino. */
export const SILENT_LOG: Log = { debug() {}, info() {}, warn() {}, error() {} };
