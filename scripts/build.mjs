// Builds dist/: the command and its thread, the library and the dashboard.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { buildCommand } from './build-command.mjs';
import { buildDashboard } from './build-dashboard.mjs';
import { inCheckout } from './checkout.mjs';
import { markBuilt, sourceDigest } from './freshness.mjs';

const dependencies = Object.keys(JSON.parse(readFileSync(inCheckout('package.json'), 'utf8')).dependencies);

/** A file of its own, which needs neither Node nor the command. */
async function buildLibrary() {
  await build({
    absWorkingDir: inCheckout(),
    entryPoints: { index: 'packages/core/src/library.ts' },
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    platform: 'neutral',
    target: 'es2023',
    external: dependencies,
    logLevel: 'warning',
  });
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'packages/core/tsconfig.library.json'];
  execFileSync(process.execPath, tsc, { stdio: 'inherit' });
}

process.chdir(inCheckout());
const digest = sourceDigest();
rmSync('dist', { recursive: true, force: true });
await buildCommand(dependencies);
await buildLibrary();
await buildDashboard('dist/dashboard');
markBuilt(digest);
