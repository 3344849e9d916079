/** The most that a glider or oscillator search accepts. */
export const FRONT_LIMITS = {
  width: 48,
  period: 32,
  maxLength: 2000,
  limit: 1000,
  maxCells: 10_000,
} as const;

/** A search keeps this many partial results. */
export const MOST_PARTIALS = 100;

export const MOST_FRONTS_IN_A_UNIT = 1024;
