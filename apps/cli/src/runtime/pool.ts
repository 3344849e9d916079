import { availableParallelism } from 'node:os';
import { ThreadPool } from '@knightlife/transport';
import { keepHeapsSmallAfterStartUp } from './heap.ts';

/** The build puts the threads' entry beside the command's. */
export function newPool(threads: number = availableParallelism()): ThreadPool {
  keepHeapsSmallAfterStartUp();
  return new ThreadPool(new URL('./thread.cjs', import.meta.url), threads);
}
