import { buildIfNeeded } from '../../scripts/set-up.mjs';
import { findRedis } from './redis-source.ts';

/** Done once, before the test files run side by side. */
export function setup(): void {
  buildIfNeeded();
  findRedis();
}
