import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { commandWith, expectRefusal, onNewLedger } from './cli.fixture.ts';
import { Cluster } from './support/cluster.ts';
import { cleanUp, tempFolder } from './support/index.ts';

afterEach(cleanUp);

const HAS_GLIDER = ['glider', '--velocity', '(2,1)c/3', '--width', '9'];
const HAS_NONE = 'search glider --velocity (2,1)c/3 --width 7';

test('at default settings, a worker that answers every unit with nothing is quarantined, and the glider is found', async () => {
  const cluster = await Cluster.start();
  const liar = cluster.spawnFaultyWorker('no-fronts');
  await liar.logged('admitted');
  const id = await cluster.launch(HAS_GLIDER);
  await liar.logged('quarantined');
  await cluster.addWorker('honest');
  expect(await cluster.ended(id)).toMatchObject({ verdict: 'found', patterns: [{ population: 48 }] });
});

test('verify ID on the workers refutes a false none, and the ledger acts on it', async () => {
  const cluster = await Cluster.start();
  const knightlife = commandWith(...cluster.server);
  await cluster.spawnFaultyWorker('no-fronts').logged('admitted');
  const line = 'search glider --velocity 2c/4 --width 5 --rule B3/S23';
  const { id, verdict } = await knightlife.json(`${line} --audit 0`);
  expect(verdict).toBe('none');
  await cluster.addWorker('honest');
  const { status, stdout } = await knightlife.run(`verify ${id} --independent 100 --on-workers`);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /FAILED +independent .*left out a pattern[^]*Quarantined, with every unit taken back: no-fronts/,
  );
  expect(await cluster.ended(id)).toMatchObject({ verdict: 'found' });
  expect(await knightlife.json(`verify ${id} --independent 100 --on-workers`)).toMatchObject({
    passed: true,
    assurance: 'independent',
  });
});

test('a none says what it rests on, and verify opens with its claim', async () => {
  const knightlife = onNewLedger();
  const { id, assurance } = await knightlife.json(`${HAS_NONE} --audit 0`);
  expect(assurance).toBe('unchecked');
  expect((await knightlife.run(`${HAS_NONE} --audit 100`)).stdout).toMatch(
    /assurance +doubled: every unit ran twice/,
  );
  const file = join(tempFolder(), 'none.json');
  await knightlife.run(`export ${id} --out`, file);
  expect((await knightlife.run('verify --independent 100', file)).stdout).toMatch(
    /^No \(2,1\)c\/3 glider of any length fits a strip of width 7 in Knight Life\.\n[^]*passed +independent +1 of the 1 /,
  );
  writeFileSync(file, `\ufeff${readFileSync(file, 'utf8')}`, 'utf16le');
  expect(await knightlife.json('verify', file)).toMatchObject({ passed: true, assurance: 'doubled' });
  expectRefusal(await knightlife.run('verify --independent 100 --on-workers', file), 2, /--on-workers: .*id/);
  expect(await knightlife.json(`verify ${id} --independent 100`)).toMatchObject({
    passed: true,
    assurance: 'independent',
  });
  expect(await knightlife.json(`status ${id}`)).toMatchObject({ verdict: 'none', assurance: 'independent' });
});

test('a proof of one unit is sampled by its parts, and a sample does not count as the whole', async () => {
  const knightlife = onNewLedger();
  const { id } = await knightlife.json('search glider --velocity c/2 --width 12 --unit-size 1e9 --audit 0');
  const { checks, assurance } = await knightlife.json(`verify ${id} --independent 2`);
  expect(checks.at(-1)).toMatchObject({
    passed: true,
    detail: expect.stringMatching(/^1 of the 1 .* 2% of its parts$/),
  });
  expect(assurance).toBe('unchecked');
});

test('a search cut short by its length limit says how far there is none', async () => {
  const knightlife = onNewLedger();
  const line = 'search glider --velocity 2c/4 --width 5 --rule B3/S23 --max-length 3';
  const { id, ...status } = await knightlife.json(line);
  expect(status).toMatchObject({ verdict: 'undecided', noneUpToLength: 3 });
  expect((await knightlife.run(line)).stdout).toContain('undecided: none up to 3 rows');
  expect(await knightlife.json(`verify ${id} --independent 100`)).toMatchObject({
    passed: true,
    claim: expect.stringMatching(/^No .* of up to 3 rows/),
  });
});
