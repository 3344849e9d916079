// Builds dist/: the command, its worker thread, the library and the dashboard.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { inCheckout } from './checkout.mjs';
import { markBuilt, sourceDigest } from './freshness.mjs';

process.chdir(inCheckout());
const COMMAND = 'dist/knightlife.js';
const digest = sourceDigest();
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = { knightlife: 'apps/cli/src/main.ts', thread: 'apps/worker/src/thread.ts' };

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
// dist/ is flat, so that `new URL('./thread.js', import.meta.url)` is right in every chunk.
await build({
  entryPoints: Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path))),
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys(dependencies),
  logLevel: 'warning',
});
// The library is one file of its own, so that it loads without Node and without the command's chunks.
await build({
  entryPoints: { index: 'packages/core/src/library.ts' },
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2023',
  external: Object.keys(dependencies),
  logLevel: 'warning',
});
execFileSync(
  process.execPath,
  ['node_modules/typescript/bin/tsc', '-p', 'packages/core/tsconfig.library.json'],
  { stdio: 'inherit' },
);
if (existsSync(COMMAND)) {
  writeFileSync(COMMAND, readFileSync(COMMAND, 'utf8').replace(/^(#!.*\n)?/, '#!/usr/bin/env node\n'));
  chmodSync(COMMAND, 0o755);
}
if (existsSync('scripts/build-dashboard.mjs')) {
  const { buildDashboard } = await import('./build-dashboard.mjs');
  await buildDashboard('dist/dashboard');
}
markBuilt(digest);
