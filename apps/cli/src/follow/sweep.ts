import { type FrontSpec, type FrontStatus, frontStatus, type LaunchRequest } from '@knightlife/protocol';
import { attend } from './foreground.ts';
import type { Watcher } from './watcher.ts';

/** A search that is launched gets at least this long, however little of the sweep's time is left. */
const LEAST_SECONDS = 0.001;

/**
 * Runs each series of specs in order, as far as its first find. The time limit is that of them all, and a
 * search that stops short of `done` ends the whole sweep. Returns the statuses of each series that was begun.
 */
export async function sweep(
  watcher: Watcher,
  allSeries: readonly FrontSpec[][],
  { maxSeconds, ...request }: Omit<LaunchRequest, 'spec'>,
  onStatus: (status: FrontStatus) => void,
): Promise<FrontStatus[][]> {
  const start = performance.now();
  const secondsLeft = (): number | undefined =>
    maxSeconds && Math.max(LEAST_SECONDS, maxSeconds - (performance.now() - start) / 1000);
  const results: FrontStatus[][] = [];
  for (const series of allSeries) {
    const statuses: FrontStatus[] = [];
    results.push(statuses);
    for (const spec of series) {
      const launched = await watcher.api.launch({ ...request, spec, maxSeconds: secondsLeft() });
      const status = frontStatus.parse(await attend(watcher, launched));
      statuses.push(status);
      onStatus(status);
      const isCutShort = watcher.interrupt.aborted || (status.state !== 'done' && watcher.need !== 'detach');
      if (isCutShort) return results;
      if (status.verdict === 'found') break;
    }
  }
  return results;
}
