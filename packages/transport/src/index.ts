export * from './in-process.ts';
export type * from './links.ts';
export * from './log.ts';
export * from './thread-pool.ts';
export * from './timing.ts';
