// Installs and builds if need be, then runs the TypeScript program that the first argument names.
import { pathToFileURL } from 'node:url';
import { inCheckout } from './checkout.mjs';
import { buildIfNeeded, installIfNeeded } from './set-up.mjs';

installIfNeeded();
buildIfNeeded();
(await import('tsx/esm/api')).register();
process.argv.splice(1, 2, inCheckout(process.argv[2]));
await import(pathToFileURL(process.argv[1]).href);
