import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Database } from '../packages/ledger/src/database.ts';
import { BOX_4X4, commandWith, onNewLedger } from './cli.fixture.ts';
import { tempFolder } from './support/index.ts';

/** Format 1 wrote it: a finished 4x4 box, and a 5x5 box killed with 17 units on their way to the catalogue. */
const FORMAT_1 = new URL('./fixtures/format-1-seeds.sqlite.gz', import.meta.url);

test('a ledger of format 1 opens whole, and its crashed search goes on to the exact result', async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, 'ledger.sqlite'), gunzipSync(readFileSync(FORMAT_1)));
  const [upgraded, fresh] = [commandWith('--data', folder, '--threads', '1'), onNewLedger()];
  expect(await upgraded.json('patterns')).toHaveLength(368);
  expect(await upgraded.json('search box 4x4')).toMatchObject(BOX_4X4);

  const [resumed, whole] = await Promise.all(
    [upgraded, fresh].map(async (knightlife) => {
      const { id, residue } = await knightlife.json('search box 5x5 --audit 0 --unit-size 4000000');
      const patterns = await knightlife.json(`patterns --search ${id}`);
      return { id, residue, counts: patterns.map(({ code, count }) => [code, count]) };
    }),
  );
  expect(resumed).toEqual(whole);
  expect((await upgraded.run(`verify ${resumed.id} --rerun 20`)).status).toBe(0);
});

test('of an earlier engine, the units with holdouts are not compared, and are done again for an audit', async () => {
  const folder = tempFolder();
  const knightlife = commandWith('--data', folder, '--threads', '1');
  const search = 'search box 4x4 --max-generations 20 --unit-size 30000 --audit 0';
  const { id, residue } = await knightlife.json(search);
  const rerun = async () => (await knightlife.json(`verify ${id} --rerun 100`)).checks.at(-1);
  const database = new Database(join(folder, 'ledger.sqlite'));
  database.script('UPDATE units SET engine = 1');
  expect(await rerun()).toMatchObject({
    passed: true,
    detail: expect.stringMatching(/not compared: the \d from engine version 1/),
  });

  database.script("UPDATE units SET audit = 'pending'; UPDATE searches SET state = 'paused'");
  database.close();
  expect(await knightlife.json(search)).toMatchObject({ state: 'done', residue, audit: { pending: 0 } });
  expect((await rerun()).detail).not.toContain('not compared');
});
