import { expect, test } from 'vitest';
import { upgradedFrom } from './cli.fixture.ts';

/** Engine version 1 wrote it: the first search below is finished, and the others are paused. */
const ENGINE_1 = new URL('./fixtures/engine-1-fronts.sqlite.gz', import.meta.url);

async function rerunDetail(knightlife, id) {
  const { passed, checks } = await knightlife.json(`verify ${id} --rerun 100`);
  expect(passed).toBe(true);
  return checks.find(({ name }) => name === 'rerun').detail;
}

test('a search that engine 1 finished is shown, and verified as far as it can be', async () => {
  const knightlife = upgradedFrom(ENGINE_1);
  const search = await knightlife.json('search glider --velocity (2,1)c/3 --width 7');
  expect(search).toMatchObject({ verdict: 'none', nodes: 285 });
  expect(await rerunDetail(knightlife, search.id)).toMatch(
    /^0 of 1 .*not compared: the 1 from engine version 1/,
  );
});

test('units of engine 1 that await an audit are done again, and nobody is blamed', async () => {
  const knightlife = upgradedFrom(ENGINE_1);
  const search = await knightlife.json('search glider --velocity c/2 --width 11 --audit 100');
  expect(search).toMatchObject({ state: 'done', verdict: 'none', audit: { pending: 0 } });
  expect((await knightlife.json('workers')).map(({ standing }) => standing)).not.toContain('quarantined');
  expect(await rerunDetail(knightlife, search.id)).toMatch(
    /^[1-9].*not compared: the 7 from engine version 1/,
  );
});

test.each([
  ['glider --velocity (2,1)c/3 --width 9', 48],
  ['oscillator --period 6 --width 5', 11],
])('%s goes on from the fronts of engine 1', async (line, population) => {
  const knightlife = upgradedFrom(ENGINE_1);
  const { id, patterns } = await knightlife.json(`search ${line} --unit-size 1000000`);
  expect(patterns[0]).toMatchObject({ population });
  expect(await knightlife.json(`verify ${id}`)).toMatchObject({ passed: true });
});
