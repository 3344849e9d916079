import { setFlagsFromString } from 'node:v8';

const IS_V8_11 = process.versions.v8.startsWith('11.');

const SEARCHING = [
  // Results pass through by the megabyte. Left alone, V8 lets each thread's heap grow to four times what is live
  // before it collects, which would take a search past its bound on memory.
  '--heap-growing-percent=20',
  // For the same reason, the young generation stays at the size that starting up gave it.
  '--semi-space-growth-factor=1',
  // The hot loops are WebAssembly. To inline more than small functions costs the compiler more than it saves.
  // Only the total may be lowered: V8 aborts if the limit for one function falls while it is compiling.
  '--max-inlined-bytecode-size-cumulative=100',
  // V8 optimises a function long before that pays, since it counts on idle cores. Later versions lack these flags.
  ...(IS_V8_11 ? ['--interrupt-budget=500000', '--max-bytecode-size-for-early-opt=0'] : []),
];

/** For a coordinator that leaves the work to workers. Its hot loops are JavaScript, and its one large heap is dear to mark. */
export const COORDINATING: readonly string[] = [
  // Room for a whole result of 10 MB, which would else set off several collections on its way in.
  '--heap-growing-percent=150',
  '--semi-space-growth-factor=1',
  // In each lull between results, V8 would collect two or three times more.
  ...(IS_V8_11 ? ['--memory-reducer-single-gc'] : []),
];

/** Long enough for the pool's threads to load, and too short for a heap to grow large. */
const START_UP_MS = 400;

export function tuneV8(flags: readonly string[] = SEARCHING): void {
  for (const flag of flags) setFlagsFromString(flag);
}

/** Once a flag has changed, V8 refuses every code cache, Node's own included, and threads start far slower. */
export function tuneV8AfterStartUp(flags?: readonly string[]): void {
  setTimeout(() => tuneV8(flags), START_UP_MS).unref();
  let loading = 0;
  process.on('worker', (thread) => {
    loading++;
    // A pool thread's first message says that it has loaded.
    thread.once('message', () => --loading === 0 && tuneV8(flags));
  });
}
