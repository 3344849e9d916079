import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CACHE, cached, installFromCondaForge, onPath, unpackFromApt } from '../../scripts/programs.mjs';

export interface RedisProgram {
  file: string;
  env?: Record<string, string>;
}

const FROM_APT = join(CACHE, 'redis-apt');
const FROM_CONDA_FORGE = join(CACHE, 'redis-conda-forge');

function dockerAnswers(): boolean {
  return spawnSync('docker', ['info'], { stdio: 'ignore', timeout: 10_000 }).status === 0;
}

function fromPath(): RedisProgram | undefined {
  const file = onPath('redis-server', 'valkey-server');
  return file ? { file } : undefined;
}

function fromApt(): RedisProgram | undefined {
  if (!cached(FROM_APT, (folder: string) => unpackFromApt(['redis-server', 'redis-tools'], folder)))
    return undefined;
  const libraries = join(FROM_APT, 'usr/lib');
  const folders = existsSync(libraries) ? readdirSync(libraries).map((name) => join(libraries, name)) : [];
  return { file: join(FROM_APT, 'usr/bin/redis-server'), env: { LD_LIBRARY_PATH: folders.join(delimiter) } };
}

function fromCondaForge(): RedisProgram | undefined {
  if (!cached(FROM_CONDA_FORGE, (folder: string) => installFromCondaForge('valkey-server', folder)))
    return undefined;
  return { file: join(FROM_CONDA_FORGE, 'bin/valkey-server') };
}

function download(): RedisProgram | undefined {
  return existsSync(FROM_CONDA_FORGE) ? fromCondaForge() : (fromApt() ?? fromCondaForge());
}

let found: 'docker' | RedisProgram | undefined;

/** Where a real Redis comes from: a Docker engine, else PATH, else apt-get, else micromamba. */
export function findRedis(): 'docker' | RedisProgram {
  found ??= dockerAnswers() ? 'docker' : (fromPath() ?? download());
  if (found) return found;
  throw new Error('the tests need Redis: install redis-server or valkey-server, or start a Docker engine');
}
