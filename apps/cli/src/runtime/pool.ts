import { availableParallelism } from 'node:os';
import { ThreadPool } from '@knightlife/transport';
import { keepHeapsSmall } from './heap.ts';

/** The build puts thread.js beside every other chunk. */
export function newPool(threads: number = availableParallelism()): ThreadPool {
  keepHeapsSmall();
  return new ThreadPool(new URL('./thread.js', import.meta.url), threads);
}
