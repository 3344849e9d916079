// `npm run bench`: install and build if need be, then run the benchmark from its source.
import { buildIfNeeded, installIfNeeded } from './set-up.mjs';

installIfNeeded();
buildIfNeeded();
(await import('tsx/esm/api')).register();
await import('../bench/main.ts');
