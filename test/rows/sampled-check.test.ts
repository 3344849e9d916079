import { expect, test } from 'vitest';
import { independentSample } from '../../packages/runtime/src/manifest/sample.ts';
import { frontSearch, glider } from './search.fixture.ts';

test('a part that fails on a worker is the one that is checked again', async () => {
  const search = frontSearch(glider('c/2', 6), { unitSize: 1e9 });
  search.finish();
  const manifest = await search.manifest();
  // So many nodes make 101 parts.
  manifest.units[0].result.nodes = 5e7;
  const asked = [];
  function check({ unit: { part } }) {
    asked.push(part[0]);
    return JSON.stringify(part[0] === asked[0] ? { fault: 'it left out a pattern' } : { outcome: 'holds' });
  }
  const pool = { threads: 1, run: async ({ work }) => ({ output: check(work) }) };
  const workers = { threads: 1, check: async (work) => check(work) };
  expect(await independentSample(manifest, 2, { pool, workers })).toMatchObject({ passed: false, unit: 0 });
  expect(new Set(asked).size).toBe(3);
});
