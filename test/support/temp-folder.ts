import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { atCleanUp } from './clean-up.ts';

/** A new, empty folder outside the checkout. */
export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'knightlife-'));
  atCleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}
