import { setFlagsFromString } from 'node:v8';

/**
 * Results pass through by the megabyte. Left alone, V8 lets each thread's heap grow to four times what is live
 * before it collects, which would take a search past its bound on memory.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--heap-growing-percent=20');
}
