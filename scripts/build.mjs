// Builds dist/: the command and its thread, the library and the dashboard.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildDashboard } from './build-dashboard.mjs';
import { englishOnly, licencesOf } from './bundled-packages.mjs';
import { inCheckout } from './checkout.mjs';
import { markBuilt, sourceDigest } from './freshness.mjs';

const COMMAND = 'dist/knightlife.js';

/** Every command loads these, and they load much sooner bundled. The rest stay in node_modules. */
const BUNDLED = ['zod', 'commander', 'picocolors', 'omggif'];

/** Bundled CommonJS needs `require` for Node's own modules. */
const DEFINE_REQUIRE =
  "import { createRequire as _require } from 'node:module'; const require = _require(import.meta.url);";

const dependencies = Object.keys(JSON.parse(readFileSync(inCheckout('package.json'), 'utf8')).dependencies);
const common = {
  absWorkingDir: inCheckout(),
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  logLevel: 'warning',
};

/** The output is flat, so that `new URL('./thread.js', import.meta.url)` is right in every chunk. */
async function buildCommand() {
  const { metafile } = await build({
    ...common,
    entryPoints: { knightlife: 'apps/cli/src/main.ts' },
    splitting: true,
    platform: 'node',
    target: 'node20',
    external: dependencies.filter((name) => !BUNDLED.includes(name)),
    plugins: [englishOnly],
    banner: { js: DEFINE_REQUIRE },
    metafile: true,
  });
  writeFileSync(COMMAND, `#!/usr/bin/env node\n${readFileSync(COMMAND, 'utf8')}`);
  chmodSync(COMMAND, 0o755);
  writeFileSync('dist/licences.txt', await licencesOf(Object.keys(metafile.inputs)));
}

/** Apart from the command, whose chunks would make each thread load much that it never uses. */
async function buildThread() {
  await build({
    ...common,
    entryPoints: { thread: 'apps/worker/src/thread.ts' },
    platform: 'node',
    target: 'node20',
  });
}

/** A file of its own, which needs neither Node nor the command's chunks. */
async function buildLibrary() {
  const entryPoints = { index: 'packages/core/src/library.ts' };
  await build({ ...common, entryPoints, platform: 'neutral', target: 'es2023', external: dependencies });
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'packages/core/tsconfig.library.json'];
  execFileSync(process.execPath, tsc, { stdio: 'inherit' });
}

process.chdir(inCheckout());
const digest = sourceDigest();
rmSync('dist', { recursive: true, force: true });
await buildCommand();
await buildThread();
await buildLibrary();
await buildDashboard('dist/dashboard');
markBuilt(digest);
