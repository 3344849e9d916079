import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { inCheckout } from '../scripts/checkout.mjs';
import { outputOf, tempFolder } from './support/index.ts';

const MODULE = JSON.stringify(inCheckout('scripts/code-cache.cjs'));

const WRITE = `const { runBundle, writeCaches } = require(${MODULE});
  runBundle(process.argv[1]);
  writeCaches();`;

/** Prints the bundle's exports, and whether V8 was given a cache and took it. */
const RUN = `const vm = require('node:vm');
  let script;
  vm.Script = class extends vm.Script { constructor(...args) { script = super(...args); } };
  const exports = require(${MODULE}).runBundle(process.argv[1]);
  console.log(JSON.stringify([exports, script.cachedDataRejected === false]));`;

let bundle;
const run = async (...flags) => JSON.parse(await outputOf(process.execPath, [...flags, '-e', RUN, bundle]));

beforeEach(async () => {
  bundle = join(tempFolder(), 'bundle.js');
  writeFileSync(bundle, "module.exports = (() => '5×5')();");
  await outputOf(process.execPath, ['-e', WRITE, bundle]);
});

test('a bundle runs from its cache', async () => {
  expect(await run()).toEqual(['5×5', true]);
});

test('a bundle runs without one', async () => {
  rmSync(`${bundle}.cache`);
  expect(await run()).toEqual(['5×5', false]);
});

test('a damaged cache is not used', async () => {
  const cache = readFileSync(`${bundle}.cache`);
  cache[cache.length - 30] ^= 1;
  writeFileSync(`${bundle}.cache`, cache);
  expect(await run()).toEqual(['5×5', false]);
});

test('the cache of another source of the same length is not used', async () => {
  writeFileSync(bundle, "module.exports = (() => '6×6')();");
  expect(await run()).toEqual(['6×6', false]);
});

test('a cache made under other flags of V8 is not used', async () => {
  expect(await run('--no-opt')).toEqual(['5×5', false]);
});

test("the build leaves the threads' bundle a cache that fits", async () => {
  bundle = inCheckout('dist/bundles/thread.js');
  expect((await run())[1]).toBe(true);
});
