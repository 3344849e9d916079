// Whether node_modules and dist/ match the checkout. This runs before anything is installed.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { inCheckout } from './checkout.mjs';

const SOURCES = ['apps', 'packages', 'scripts', 'package.json', 'package-lock.json', 'tsconfig.json'];
const NOT_A_SOURCE = /^(node_modules|fixtures)$|\.(test|fixture)\.ts$/;
const STAMP = inCheckout('dist/.sources');

function describe(path) {
  const stats = statSync(path);
  if (!stats.isDirectory()) return [`${path} ${stats.size} ${stats.mtimeMs}`];
  return readdirSync(path)
    .filter((name) => !NOT_A_SOURCE.test(name))
    .flatMap((name) => describe(`${path}/${name}`));
}

/** Changes whenever a file that the build reads is added, removed or touched. */
export function sourceDigest() {
  const files = SOURCES.flatMap((path) => describe(inCheckout(path)));
  return createHash('sha256').update(files.join('\n')).digest('hex');
}

export function markBuilt(digest) {
  writeFileSync(STAMP, digest);
}

export function isBuilt() {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sourceDigest();
}

function packagesIn(lockfile) {
  return existsSync(inCheckout(lockfile))
    ? JSON.parse(readFileSync(inCheckout(lockfile), 'utf8')).packages
    : {};
}

/** npm records what it has installed in a hidden lockfile, which it writes last. */
export function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, wanted]) =>
      !path.includes('node_modules/') ||
      wanted.optional ||
      (path in installed && installed[path].version === wanted.version),
  );
}
