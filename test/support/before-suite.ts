import { delimiter, join } from 'node:path';
import { CACHE, cached, installFromCondaForge, onPath } from '../../scripts/programs.mjs';
import { buildIfNeeded } from '../../scripts/set-up.mjs';
import { findRedis } from './redis-source.ts';

/** For each conda-forge package, the programs that make it needless. */
const PACKAGES = { gcc: ['cc', 'gcc', 'clang'], git: ['git'], openssl: ['openssl'] };

/** Where one cannot be had, only the tests that run it fail. */
function addMissingPrograms(): void {
  for (const [name, programs] of Object.entries(PACKAGES)) {
    const folder = join(CACHE, `${name}-conda-forge`);
    if (!onPath(...programs) && cached(folder, () => installFromCondaForge(name, folder)))
      process.env.PATH += `${delimiter}${join(folder, 'bin')}`;
  }
}

/** Done once, before the test files run side by side. */
export function setup(): void {
  buildIfNeeded();
  addMissingPrograms();
  try {
    findRedis();
  } catch (error) {
    // Thrown, the one line that says what to install would be buried in vitest's stack trace.
    console.error(`knightlife: ${(error as Error).message}`);
    process.exit(1);
  }
}
