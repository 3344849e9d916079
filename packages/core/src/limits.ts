/** A seed is resolved exactly when lifespan + period fits `maxGenerations` and it never passes `maxPopulation`. */
export interface Limits {
  readonly maxGenerations: number;
  readonly maxPopulation: number;
}

export const DEFAULT_LIMITS: Limits = { maxGenerations: 20_000, maxPopulation: 10_000 };
export const HIGHEST_LIMITS: Limits = { maxGenerations: 1_000_000, maxPopulation: 2_000_000 };
