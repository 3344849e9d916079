import { availableParallelism } from 'node:os';
import { ThreadPool } from '@knightlife/transport';
import { tuneV8AfterStartUp } from './v8-flags.ts';

/** The build puts the threads' entry beside the command's. */
export function newPool(threads: number = availableParallelism()): ThreadPool {
  tuneV8AfterStartUp();
  return new ThreadPool(new URL('./thread.cjs', import.meta.url), threads);
}
