export type { Finding, ReplayedObject } from './catalogue.ts';
export { LedgerError } from './database.ts';
export { type FileLock, tryLock } from './file-lock.ts';
export type { StoredHoldout } from './holdouts.ts';
export { Ledger, LedgerHeldError } from './ledger.ts';
export type { PatternRow } from './pattern-row.ts';
export type { Search } from './searches.ts';
export type { StoredUnit } from './units.ts';
export type { CheckKind, StoredWorker } from './workers.ts';
