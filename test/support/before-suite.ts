import { buildIfNeeded } from '../../scripts/set-up.mjs';
import { findRedis } from './redis-source.ts';

/** Done once, before the test files run side by side. */
export function setup(): void {
  buildIfNeeded();
  try {
    findRedis();
  } catch (error) {
    // Thrown, the one line that says what to install would be buried in vitest's stack trace.
    console.error(`knightlife: ${(error as Error).message}`);
    process.exit(1);
  }
}
