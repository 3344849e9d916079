import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { inCheckout } from '../../scripts/checkout.mjs';
import { tempFolder } from './temp-folder.ts';

const NOT_IN_A_CLONE = ['.git', '.cache', '.env', 'coverage', 'dist', 'node_modules'];

/** What a fresh clone would hold if the working tree were committed. */
export function copyCheckout(): string {
  const folder = tempFolder();
  cpSync(inCheckout(), folder, {
    recursive: true,
    filter: (path) => !NOT_IN_A_CLONE.includes(basename(path)),
  });
  return folder;
}
