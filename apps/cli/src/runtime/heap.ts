import { setFlagsFromString } from 'node:v8';

/** Long enough for the pool's threads to load, and too short for a heap to grow large. */
const START_UP_MS = 500;

/**
 * Results pass through by the megabyte. Left alone, V8 lets each thread's heap grow to four times what is live
 * before it collects, which would take a search past its bound on memory.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--heap-growing-percent=20');
}

/** Once a flag has changed, V8 refuses every code cache, Node's own included, and threads start far slower. */
export function keepHeapsSmallAfterStartUp(): void {
  setTimeout(keepHeapsSmall, START_UP_MS).unref();
}
