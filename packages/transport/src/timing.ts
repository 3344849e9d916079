/** KNIGHTLIFE_PATIENCE scales every time-out: above 1 for a slow network, below 1 to see faults sooner. */
const patience = Number(process.env.KNIGHTLIFE_PATIENCE) > 0 ? Number(process.env.KNIGHTLIFE_PATIENCE) : 1;
const scaled = (milliseconds: number): number => Math.ceil(milliseconds * patience);

/** In milliseconds. A dead worker's job is back in the queue within `lock` + 2 × `sweep`. */
export const TIMING = {
  heartbeat: scaled(1000),
  /** Silence after which a worker or a coordinator counts as gone. */
  silence: scaled(8000),
  lock: scaled(8000),
  /** Between looks for stalled and lost jobs. */
  sweep: scaled(2000),
  /** Between a worker's admission tests. */
  retest: scaled(600_000),
} as const;
