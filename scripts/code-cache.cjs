// Runs a CommonJS bundle from V8's compiled form of it, which the build keeps beside it. Shipped in dist/.
'use strict';
const { createHash } = require('node:crypto');
const { readFileSync, writeFileSync } = require('node:fs');
const paths = require('node:path');
const { Script } = require('node:vm');

const SEAL_BYTES = 20;

/** V8 checks neither the source's text nor the cache's own bytes, and would run a stale or damaged cache. */
function sealOf(source, compiled) {
  const node = `${process.version} ${process.platform} ${process.arch}`;
  return createHash('sha1').update(node).update(source).update(compiled).digest();
}

function compile(path, source, cachedData) {
  const wrapped = `(function (module, require, __dirname) {${source}\n})`;
  return new Script(wrapped, { filename: path, cachedData });
}

function readCache(path, source) {
  try {
    const file = readFileSync(`${path}.cache`);
    const compiled = file.subarray(SEAL_BYTES);
    return sealOf(source, compiled).equals(file.subarray(0, SEAL_BYTES)) ? compiled : undefined;
  } catch {
    return undefined;
  }
}

/** Gives the bundle's exports. Without a cache that fits, it is compiled as any other file is. */
function runBundle(path) {
  const source = readFileSync(path);
  const bundle = { exports: {} };
  compile(path, source, readCache(path, source)).runInThisContext()(bundle, require, paths.dirname(path));
  return bundle.exports;
}

/** Compiles every function now, where V8 would leave each until its first call. */
function writeCache(path) {
  const { setFlagsFromString } = require('node:v8');
  const source = readFileSync(path);
  setFlagsFromString('--no-lazy');
  const script = compile(path, source);
  // A cache fits only the flags that were set when it was made.
  setFlagsFromString('--lazy');
  const compiled = script.createCachedData();
  writeFileSync(`${path}.cache`, Buffer.concat([sealOf(source, compiled), compiled]));
}

module.exports = { runBundle, writeCache };
