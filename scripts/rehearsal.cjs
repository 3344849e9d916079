// Loaded by --require into the built command and its threads, so that what a run compiles goes into the caches.
'use strict';
const { isMainThread } = require('node:worker_threads');
const { writeCaches } = require(`${__dirname}/../dist/bundles/code-cache.cjs`);

// A cache fits only the flags under which it was written.
require('node:v8').setFlagsFromString = () => {};

if (isMainThread) {
  process.on('exit', writeCaches);
} else {
  // A thread is ended without warning, so it writes after each task.
  const entry = require.resolve(`${__dirname}/../dist/thread.cjs`);
  const runTask = require(entry);
  require.cache[entry].exports = (task) => {
    const output = runTask(task);
    writeCaches();
    return output;
  };
}
