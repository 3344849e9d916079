// `npm run atlas -- [--check] [DIR...]`: merge the ledgers in those data folders into docs/atlas, perhaps check its new
// proofs, and then bring its pages up to date.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { inCheckout } from './checkout.mjs';
import { buildIfNeeded, installIfNeeded } from './set-up.mjs';

const ATLAS = inCheckout('docs/atlas');
const { values, positionals } = parseArgs({
  options: { check: { type: 'boolean' } },
  allowPositionals: true,
});
const ledgers = positionals.map((folder) => resolve(process.env.INIT_CWD ?? '.', folder));

installIfNeeded();
if (ledgers.length > 0 || values.check) buildIfNeeded();
for (const data of ledgers) {
  const command = [inCheckout('dist/knightlife.js'), 'atlas', ATLAS, '--data', data];
  if (spawnSync(process.execPath, command, { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
(await import('tsx/esm/api')).register();
if (values.check) (await import('./atlas/check.ts')).checkProofs(ATLAS);
const { pagesOf } = await import('./atlas/page.ts');
for (const [name, text] of Object.entries(pagesOf(ATLAS))) {
  if (text === readFileSync(`${ATLAS}/${name}`, 'utf8')) continue;
  writeFileSync(`${ATLAS}/${name}`, text);
  console.log(`wrote    ${name}`);
}
