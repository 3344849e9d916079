import { USUAL_LONGEST_MS } from '@knightlife/searches';
import type { Context } from '../state/context.ts';
import type { Run } from '../state/schedule.ts';

const LONGEST_MS = 120_000;

/** A pause or a lost worker wastes what its units had done, so they stay a small part of the time run so far. */
const SHARE_OF_AGE = 1 / 8;

/** Of the mean time between two results: what spares the coordinator, and what a new search can wait for a thread. */
const BETWEEN_RESULTS_MS = { least: 50, most: 250 };

/** Without it, threads that began together would all come free together. */
const JITTER = 0.25;

/** A unit that only fills a gap in another search's head start must soon give its thread back. */
const GAP_MS = 250;

/** Where searches already share the threads, another is likely to come, and it waits for the running units. */
const SHARED_MS = 1500;

/** The runs are in order of age. */
function fillsGap(runs: readonly Run[], run: Run, threads: number): boolean {
  return runs.slice(runs.indexOf(run) + 1).some(({ share }) => share.hasHeadStart(threads));
}

/** How long the search's next unit may take. */
export function longestUnitMs({ schedule, isLasting }: Context, run: Run, threads: number): number {
  const { pauseAt, pauseAtCpuMs } = run.search;
  const { runs } = schedule;
  const isAlone = !isLasting && runs.length === 1;
  const allowedMs = Math.min(
    LONGEST_MS,
    Math.max(SHARE_OF_AGE * run.share.ageMs, BETWEEN_RESULTS_MS.least * threads),
    isAlone ? Infinity : BETWEEN_RESULTS_MS.most * threads,
    ((pauseAt ?? Infinity) - Date.now()) / 4,
    ((pauseAtCpuMs ?? Infinity) - schedule.cpuMsOf(run.search)) / (4 * threads),
  );
  const usualMs = runs.length > 1 ? SHARED_MS : USUAL_LONGEST_MS;
  const leastMs = fillsGap(runs, run, threads) ? GAP_MS : usualMs;
  return Math.max(leastMs, allowedMs * (1 - JITTER * Math.random()));
}
