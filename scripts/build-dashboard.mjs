import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const ENTRIES = ['index.html', 'icon.svg', 'dashboard.tsx', 'dashboard.css', 'playground/identify-worker.ts'];

/** zod's messages in other languages would be half of the bundle. */
const englishOnly = {
  name: 'zod in English only',
  setup(bundler) {
    const contents = "export { default as en } from './en.js';";
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents }));
  },
};

/** omggif has no licence file: its terms are the comment that opens its source. */
async function licenceOf(name) {
  const read = (file) => readFile(join(root, 'node_modules', name, file), 'utf8');
  if (name !== 'omggif') return read('LICENSE');
  return /^(\/\/.*\n)+/.exec(await read('omggif.js'))[0].replace(/^\/\/ ?/gm, '');
}

/** The terms of every package in the bundle, which must travel with its code. */
async function licencesOf(inputs) {
  const names = new Set(inputs.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  const texts = await Promise.all([...names].map(async (name) => `# ${name}\n\n${await licenceOf(name)}`));
  return texts.join('\n\n');
}

/** Bundles the dashboard into `outdir` as flat files that need no other host. */
export async function buildDashboard(outdir) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES.map((entry) => `apps/dashboard/src/${entry}`),
    outdir,
    entryNames: '[name]',
    assetNames: '[name]',
    loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
    plugins: [englishOnly],
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    metafile: true,
    logLevel: 'warning',
  });
  await writeFile(join(outdir, 'licences.txt'), await licencesOf(Object.keys(metafile.inputs)));
}
