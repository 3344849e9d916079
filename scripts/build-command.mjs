// The command starts sooner as CommonJS in one file: only that can run from a code cache on Node 20.
import { chmodSync, copyFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { englishOnly, licencesOf } from './bundled-packages.mjs';
import { inCheckout } from './checkout.mjs';
import { writeCache } from './code-cache.cjs';

/** Every search loads these, and they load much sooner bundled. The rest stay in node_modules. */
const BUNDLED = ['zod', 'commander', 'picocolors', 'omggif', 'piscina'];

const BUNDLES = {
  command: 'apps/cli/src/main.ts',
  thread: 'apps/worker/src/thread.ts',
  // Piscina starts each thread at the worker.js that lies beside its own code.
  worker: 'node_modules/piscina/dist/worker.js',
};

const ENTRIES = {
  'knightlife.js': `#!/usr/bin/env node
import { createRequire } from 'node:module';
const require = createRequire(import.meta.url);
require('./bundles/code-cache.cjs').runBundle(require.resolve('./bundles/command.js'));
`,
  'thread.cjs': `module.exports = require('./bundles/code-cache.cjs').runBundle(\`\${__dirname}/bundles/thread.js\`).default;\n`,
  'bundles/package.json': '{ "type": "commonjs" }\n',
};

/** The sources find the dashboard and the thread's entry as if they were dist/knightlife.js. */
const PREAMBLE =
  "'use strict'; const __entryUrl = require('node:url').pathToFileURL(`${__dirname}/../knightlife.js`).href;";

export async function buildCommand(dependencies) {
  const { metafile } = await build({
    absWorkingDir: inCheckout(),
    entryPoints: BUNDLES,
    outdir: 'dist/bundles',
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    supported: { 'dynamic-import': false },
    external: [...dependencies.filter((name) => !BUNDLED.includes(name)), '@napi-rs/nice'],
    plugins: [englishOnly],
    banner: { js: PREAMBLE },
    define: { 'import.meta.url': '__entryUrl' },
    metafile: true,
    logLevel: 'warning',
  });
  for (const [name, text] of Object.entries(ENTRIES)) writeFileSync(inCheckout(`dist/${name}`), text);
  chmodSync(inCheckout('dist/knightlife.js'), 0o755);
  copyFileSync(inCheckout('scripts/code-cache.cjs'), inCheckout('dist/bundles/code-cache.cjs'));
  for (const name of ['command', 'thread']) writeCache(inCheckout(`dist/bundles/${name}.js`));
  writeFileSync(inCheckout('dist/licences.txt'), await licencesOf(Object.keys(metafile.inputs)));
}
