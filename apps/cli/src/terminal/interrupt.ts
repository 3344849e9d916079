import { EXIT } from '../exit-status.ts';

const GRACE_MS = 5000;

/**
 * From here on Ctrl-C aborts the returned signal, and the command has a few seconds to wind up.
 * A second signal changes nothing, because npm forwards the one that the terminal has already sent.
 */
export function catchInterrupt(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      process.exitCode = EXIT.interrupted;
      setTimeout(() => process.exit(), GRACE_MS).unref();
      controller.abort();
    });
  }
  return controller.signal;
}
