import { expect, test } from 'vitest';
import { BOX_4X4, onNewLedger, upgradedFrom } from './cli.fixture.ts';

/** Format 1 wrote it: a finished 4x4 box, and a 5x5 box killed with 17 units on their way to the catalogue. */
const FORMAT_1 = new URL('./fixtures/format-1-seeds.sqlite.gz', import.meta.url);

test('a ledger of format 1 opens whole, and its crashed search goes on to the exact result', async () => {
  const [upgraded, fresh] = [upgradedFrom(FORMAT_1), onNewLedger()];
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

/** Engine 1 wrote it: a search of one seed, a puffer that it did not recognise. The unit awaits its audit. */
const UNRECOGNISED = new URL('./fixtures/engine-1-puffer.sqlite.gz', import.meta.url);

test('a puffer that engine 1 missed fails no rerun, and is recognised when its unit is audited', async () => {
  const knightlife = upgradedFrom(UNRECOGNISED);
  const [{ id, growing }] = await knightlife.json('status');
  expect(growing).toEqual([]);
  const { checks } = JSON.parse((await knightlife.run(`verify ${id} --rerun 100 --json`)).stdout);
  expect(checks.at(-1)).toMatchObject({
    name: 'rerun',
    passed: true,
    detail: expect.stringMatching(/^1 of 1/),
  });
  expect(await knightlife.json(`resume ${id}`)).toMatchObject({ state: 'done', growing: [{ period: 9 }] });
  expect((await knightlife.json('workers')).map(({ standing }) => standing)).not.toContain('quarantined');
});
