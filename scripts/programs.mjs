// Finds the programs that tests need, or gets them into the ignored .cache/ folder, without root.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inCheckout } from './checkout.mjs';

export const CACHE = inCheckout('.cache');

function run(program, args, cwd) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe', timeout: 300_000 });
}

/** The path of the first of these programs that is on PATH. */
export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Unpacks Debian packages, and those of their dependencies that the machine lacks, into `folder`. */
export function unpackFromApt(names, folder) {
  // Package lists of its own: the machine's may be missing or stale, and only root can update them.
  const state = join(folder, 'apt');
  mkdirSync(join(state, 'lists/partial'), { recursive: true });
  const options = ['-o', `Dir::State::lists=${state}/lists`, '-o', `Dir::Cache=${state}`];
  const aptGet = (...args) => run('apt-get', [...options, ...args], state);
  aptGet('update');
  const plan = aptGet('install', '--simulate', '--reinstall', '--no-install-recommends', ...names);
  aptGet('download', ...[...plan.matchAll(/^Inst (\S+)/gm)].map((match) => match[1]));
  for (const file of readdirSync(state).filter((file) => file.endsWith('.deb'))) {
    run('dpkg-deb', ['--extract', file, folder], state);
  }
  rmSync(state, { recursive: true });
}

export function installFromCondaForge(name, folder) {
  const place = ['--root-prefix', join(CACHE, 'mamba'), '--prefix', folder];
  run('micromamba', ['create', '--yes', ...place, '--override-channels', '--channel', 'conda-forge', name]);
}

/** Fills `folder` by calling `get`, unless that was done before. False, leaving nothing, if it fails. */
export function cached(folder, get) {
  const complete = join(folder, '.complete');
  if (existsSync(complete)) return true;
  try {
    rmSync(folder, { recursive: true, force: true });
    get(folder);
    mkdirSync(complete);
    return true;
  } catch {
    rmSync(folder, { recursive: true, force: true });
    return false;
  }
}
