import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findMotion, KNIGHT_LIFE, parseAll, readRle } from '@knightlife/core';
import { beforeAll, describe, expect, test } from 'vitest';
import { BOX_4X4, commandWith, expectRefusal, onNewLedger } from './cli.fixture.ts';
import { startCoordinator, startRedis, startWorker, tempFolder, until } from './support/index.ts';

async function onNewCoordinator() {
  const { url } = await startCoordinator({ threads: 1, token: 'sesame' });
  return commandWith('--server', url, '--token', 'sesame');
}

describe.each([
  ['locally', onNewLedger],
  ['with --server', onNewCoordinator],
])('%s', (_, open) => {
  let knightlife;
  let search;
  beforeAll(async () => {
    knightlife = await open();
    search = await knightlife.json('search box 4x4 --unit-size 1e4 --name =1+1\x1b[2J');
  });

  test('a search and its status give the same totals', async () => {
    expect(search).toMatchObject(BOX_4X4);
    expect(await knightlife.json('status')).toMatchObject([
      { ...BOX_4X4, id: search.id, residue: search.residue },
    ]);
    const { stdout } = await knightlife.run(`status ${search.id.slice(0, 4)} --watch`);
    expect(stdout).toContain('=1+1\\u001b[2J (box 4x4, Knight Life): done');
    expect(stdout).toMatch(/period 2 +101 +1\.3% +4 cells +xp2_/);
  });

  test('the catalogue is queried and exported', async () => {
    const entries = await knightlife.json('patterns --period 2..6 --sort size');
    expect(new Set(entries.map(({ period }) => period))).toEqual(new Set([2, 4, 6]));
    for (const { rle, period } of entries)
      expect(findMotion(readRle(rle), KNIGHT_LIFE, 6).period).toBe(period);
    const stillLifes = await knightlife.run('patterns --kind still-life --population 4 --format rle');
    expect(parseAll(stillLifes.stdout)).toHaveLength(3);
    const csv = await knightlife.run(`patterns --search ${search.id} --limit 1 --format csv`);
    expect(csv.stdout).toMatch(/^code,rule,.*\nxs4_\w+,"R2,C0.*,'=1\+1.*!\n$/);
    expect((await knightlife.json('periods')).map(({ period }) => period)).toEqual([1, 2, 4, 6]);
    const { stdout } = await knightlife.run('show', entries[0].code);
    expect(stdout).toMatch(new RegExp(`██.*first by .*${search.id}.*from seed`, 's'));
    expect(stdout).toContain(entries[0].rle);
  });

  test('a search is verified and exported, and a changed manifest fails', async () => {
    expect(await knightlife.json(`verify ${search.id} --rerun 100`)).toMatchObject({ passed: true });
    expect(await knightlife.json(`rerun ${search.id} 1`)).toMatchObject({ seeds: expect.any(Number) });
    const file = join(tempFolder(), 'manifest.json');
    await knightlife.run(`export ${search.id} --out`, file);
    writeFileSync(file, readFileSync(file, 'utf8').replace('"died":5185', '"died":5186'));
    const { status, stdout } = await commandWith().run('verify', file);
    expect([status, stdout]).toEqual([1, expect.stringContaining('FAILED')]);
  });

  test('--max-time pauses a search, which can be resumed and cancelled', async () => {
    const paused = await knightlife.run('search box 7x7 --max-time 100ms');
    expect(paused).toMatchObject({ status: 0, stdout: expect.stringContaining('paused') });
    const [, id] = /To go on: knightlife resume (\w+) --(data|server) /.exec(paused.stdout);
    expect(await knightlife.json(`resume ${id} --max-time 100ms`)).toMatchObject({ id });
    expect(await knightlife.json(`cancel ${id}`)).toMatchObject({ id, state: 'cancelled' });
  });
});

test('a pipe gets plain lines that announce each period', async () => {
  const { stdout, stderr } = await onNewLedger().run('search cells 6');
  expect(stderr).toMatch(/new still life, 4 cells.*new period 2 oscillator/s);
  expect(stdout).toMatch(/total +2,680/);
  expect(stdout + stderr).not.toContain('\x1b');
});

test("Conway's glider is reported with its displacement", async () => {
  const { gliders } = await onNewLedger().json('search box 3x3 --rule B3/S23');
  expect(gliders).toMatchObject([{ code: 'xq4_153', period: 4 }]);
  expect([gliders[0].dx, gliders[0].dy].map(Math.abs)).toEqual([1, 1]);
});

test('soups and collisions take their flags and arguments', async () => {
  const knightlife = onNewLedger();
  const soup = await knightlife.json('search soup 8x8 --count 1e3 --symmetry c4_4 --seed rook --density 0.4');
  expect(soup.spec).toMatchObject({ count: 1000, symmetry: 'C4_4', seed: 'rook', density: 0.4 });
  const collisions = await knightlife.json('search collide xq4_153 xs4_33 --rule B3/S23');
  expect(collisions).toMatchObject({ state: 'done', spec: { kind: 'collide', rule: 'B3/S23' } });
  expect(collisions.died).toBeGreaterThan(0);
});

test('a period 4 and a period 10 pair up into a period 20', async () => {
  const { smallest } = await onNewLedger().json('search pair xp4_082o5c2z102 xp10_08i0l48z52a');
  expect(smallest.filter(({ period }) => period === 20)).toMatchObject([
    { code: 'xp20_08i0l48z52ay1g408zy143a141', population: 24 },
  ]);
});

test('queries work during a search, Ctrl-C loses nothing, and the same command resumes', async () => {
  const knightlife = onNewLedger();
  const search = knightlife.start('search box 7x7 --json');
  await search.until('a find', () => search.stderr.includes('new still life'));
  expect(await knightlife.json('patterns --limit 1')).toHaveLength(1);
  expectRefusal(await knightlife.run('search box 4x4'), 1, /another search|another process/);

  const { status, stdout, stderr } = await search.kill('SIGINT');
  expect([status, stderr]).toEqual([130, expect.stringContaining('paused')]);
  const paused = JSON.parse(stdout);
  expect(paused.state).toBe('paused');
  const resumed = await knightlife.json('search box 7x7 --max-time 1ms');
  expect(resumed.id).toBe(paused.id);
  expect(resumed.seeds).toBeGreaterThanOrEqual(paused.seeds);
  expect(paused.seeds).toBeGreaterThan(0);
});

test('a search whose process was killed is said to be standing still, and resumes', async () => {
  const knightlife = onNewLedger();
  const search = knightlife.start('search box 7x7');
  const [, id] = await search.until('the launch', () => /id (\w+)/.exec(search.stderr));
  await search.kill();
  expect((await knightlife.run(`status ${id}`)).stderr).toContain('standing still');
  expect(await knightlife.json(`pause ${id}`)).toMatchObject({ state: 'paused' });
});

test('a search whose process does not answer is not said to be standing still', async () => {
  const knightlife = onNewLedger();
  const search = knightlife.start('search box 7x7');
  const [, id] = await search.until('the launch', () => /id (\w+)/.exec(search.stderr));
  search.signal('SIGSTOP');
  const { stderr } = await knightlife.run(`status ${id}`);
  await search.kill();
  expect(stderr).toContain(`process ${search.pid} is running this search, but is too busy to answer`);
});

test('on a cluster, a search warns that there is no worker, and Ctrl-C leaves it running', async () => {
  const { url: redis } = await startRedis();
  const { url, api } = await startCoordinator({ redis, token: 'sesame' });
  const knightlife = commandWith('--server', url, '--token', 'sesame');
  expectRefusal(await commandWith('--server', url).run('status'), 1, /token.*--token/);

  const search = knightlife.start('search box 4x4');
  await search.until('the warning', () => search.stderr.includes('no worker is connected'));
  expect(await search.kill('SIGINT')).toMatchObject({
    status: 130,
    stderr: expect.stringContaining('still running'),
  });
  const { id, state } = await knightlife.json('search box 4x4 --detach');
  expect(state).toBe('running');

  await startWorker({ redis, id: 'attic' });
  await until('the search to end', async () => (await api.search({ id })).state === 'done');
  const { stdout } = await knightlife.run('workers');
  expect(stdout).toMatch(
    /attic +admitted.*bishop +queens +life +glider.* +audit +replay.*test the worker, not the Life engine/s,
  );
});

test('a name reaches the terminal escaped, in every JSON, and a changed size is explained', async () => {
  const ledger = onNewLedger();
  const name = 'a\u009b2J\u202eb';
  const searched = await ledger.run('search box 3x3 --symmetry C4_4 --json --name', name);
  expect(searched.stderr).toContain('C4_4 symmetry needs a square with even sides, so 3x3 becomes 2x2.');
  for (const { stdout, stderr } of [searched, await ledger.run('status --json')]) {
    expect(stdout + stderr).not.toMatch(/[\u009b\u202e]/);
    expect([JSON.parse(stdout)].flat()).toMatchObject([{ name }]);
  }
});
