import { availableParallelism } from 'node:os';
import { ThreadPool } from '@knightlife/transport';

/** The build puts thread.js beside every other chunk. */
export function newPool(threads: number = availableParallelism()): ThreadPool {
  return new ThreadPool(new URL('./thread.js', import.meta.url), threads);
}
