import { fileURLToPath } from 'node:url';

/** The absolute path of a file of this checkout, whatever the working folder is. */
export function inCheckout(path = '.') {
  return fileURLToPath(new URL(path, new URL('..', import.meta.url)));
}
