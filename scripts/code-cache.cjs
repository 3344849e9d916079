// Runs a CommonJS bundle from V8's compiled form of it, which the build keeps beside it. Shipped in dist/.
'use strict';
const { createHash } = require('node:crypto');
const { readFileSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

const SEAL_BYTES = 20;

/** @type {Map<string, Script>} */
const scripts = new Map();

/** V8 checks neither the source's text nor the cache's own bytes, and would run a stale or damaged cache. */
function sealOf(source, compiled) {
  const node = `${process.version} ${process.platform} ${process.arch}`;
  return createHash('sha1').update(node).update(source).update(compiled).digest();
}

function readCache(filename, source) {
  try {
    const cache = readFileSync(`${filename}.cache`);
    const compiled = cache.subarray(SEAL_BYTES);
    return sealOf(source, compiled).equals(cache.subarray(0, SEAL_BYTES)) ? compiled : undefined;
  } catch {
    return undefined;
  }
}

/** Gives the bundle's exports. Without a cache that fits, it is compiled as any other file is. */
function runBundle(filename) {
  const source = readFileSync(filename);
  const wrapped = `(function (module, require, __dirname) {${source.toString()}\n})`;
  const script = new Script(wrapped, { filename, cachedData: readCache(filename, source) });
  scripts.set(filename, script);
  const bundle = { exports: {} };
  script.runInThisContext()(bundle, require, path.dirname(filename));
  return bundle.exports;
}

/** Keeps every function that this thread's bundles have compiled so far, or took from their caches. */
function writeCaches() {
  for (const [filename, script] of scripts) {
    const compiled = script.createCachedData();
    writeFileSync(`${filename}.cache`, Buffer.concat([sealOf(readFileSync(filename), compiled), compiled]));
  }
}

module.exports = { runBundle, writeCaches };
