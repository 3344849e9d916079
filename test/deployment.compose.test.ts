import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inCheckout } from '../scripts/checkout.mjs';
import { CACHE, cached, installFromCondaForge } from '../scripts/programs.mjs';
import { Program, tempFolder } from './support/index.ts';

/** Docker's plug-in, else the program on PATH, else conda-forge's. None of them needs an engine for `config`. */
function findCompose() {
  const answers = ([file, ...args]) => spawnSync(file, [...args, 'version']).status === 0;
  const installed = [['docker', 'compose'], ['docker-compose']].find(answers);
  if (installed) return installed;
  const folder = join(CACHE, 'docker-compose');
  if (cached(folder, () => installFromCondaForge('docker-compose', folder)))
    return [join(folder, 'bin/docker-compose')];
  throw new Error('this test needs docker-compose: install it, or micromamba, which can get it');
}

function checkConfig(envFileText) {
  const envFile = join(tempFolder(), '.env');
  writeFileSync(envFile, envFileText);
  const [file, ...args] = findCompose();
  const options = { cwd: inCheckout(), env: { REDIS_PASSWORD: undefined } };
  return new Program(file, [...args, '--env-file', envFile, 'config', '-q'], options).ended;
}

test('docker-compose accepts the file', async () => {
  expect(await checkConfig('REDIS_PASSWORD=one\nKNIGHTLIFE_TOKEN=two\n')).toMatchObject({ status: 0 });
});

test.each([
  ['REDIS_PASSWORD', 'KNIGHTLIFE_TOKEN=two\n'],
  ['KNIGHTLIFE_TOKEN', 'REDIS_PASSWORD=one\n'],
])('docker-compose refuses to go on without %s', async (name, envFileText) => {
  const { status, stderr } = await checkConfig(envFileText);
  expect(status).not.toBe(0);
  expect(stderr).toContain(name);
});
