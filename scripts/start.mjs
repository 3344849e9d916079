// `npm start`. The command runs in this very process, so signals and the exit status need no relay.
import { pathToFileURL } from 'node:url';
import { inCheckout } from './checkout.mjs';
import { buildIfNeeded, installIfNeeded } from './set-up.mjs';

installIfNeeded();
buildIfNeeded();
// npm moves to the checkout's root; the user's relative paths are from where they typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv[1] = inCheckout('dist/knightlife.js');
if (process.argv.length === 2) process.argv.push('tour');
await import(pathToFileURL(process.argv[1]).href);
