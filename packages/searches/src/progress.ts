// How an engine tells of its progress within a unit. The thread is busy, so another reads it from shared memory.
let gauge: Float64Array | undefined;
let earlier = 0;

/** `work` is what the rate counts, since the unit began. It has no effect on any result. */
export function noteProgress(work: number): void {
  if (gauge) gauge[0] = earlier + work;
}

/** For an engine that starts counting again within a unit. */
export function progressFrom(work: number): void {
  earlier = work;
}

export function gauged<Result>(shared: Float64Array | undefined, run: () => Result): Result {
  [gauge, earlier] = [shared, 0];
  try {
    return run();
  } finally {
    gauge = undefined;
  }
}
