import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { atCleanUp } from './clean-up.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** Without these Chromium calls its maker's hosts as it starts. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-gpu',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];

function findChromium(): string {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = (CHROMIUM ? [CHROMIUM] : onPath).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    'Chromium was not found: install it (apt-get install chromium), or set CHROMIUM to its path',
  );
}

/** A headless Chromium, which is closed at clean-up. */
export async function startBrowser(): Promise<Browser> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  atCleanUp(() => browser.close());
  return browser;
}
