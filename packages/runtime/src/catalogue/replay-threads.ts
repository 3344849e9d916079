import { availableParallelism } from 'node:os';
import { ThreadPool } from '@knightlife/transport';
import type { Replayer } from './cataloguer.ts';
import type { Alike } from './replay.ts';

/** More could not be recorded as fast as they were replayed. */
const MOST_THREADS = 3;

/** Apart from the coordinator's pool, in which a replay could wait minutes for a unit to end. */
export class ReplayThreads extends ThreadPool implements Replayer {
  constructor() {
    const threads = Math.min(Math.ceil(availableParallelism() / 4), MOST_THREADS);
    super(new URL('./replay.cjs', import.meta.url), threads);
  }

  replay(rule: string, codes: readonly string[]): Promise<Alike[]> {
    return this.start().run({ rule, codes: codes.join(' ') });
  }
}
