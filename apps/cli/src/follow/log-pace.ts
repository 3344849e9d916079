const SHORTEST_GAP_MS = 2000;
const LONGEST_GAP_MS = 60_000;

/** Says when a pipe is due another line of progress: less and less often, so that a week's log stays short. */
export function logPace(): () => boolean {
  const start = performance.now();
  let due = start + SHORTEST_GAP_MS;
  return () => {
    const now = performance.now();
    if (now < due) return false;
    due = now + Math.min(LONGEST_GAP_MS, SHORTEST_GAP_MS + (now - start) / 5);
    return true;
  };
}
