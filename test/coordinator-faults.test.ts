import { Ledger } from '@knightlife/ledger';
import { afterEach, expect, test } from 'vitest';
import { inProcessCluster } from './support/in-process.ts';
import { cleanUp } from './support/index.ts';

const request = { spec: { kind: 'box', width: 4, height: 4 }, unitSize: 5000, audit: 0 };

afterEach(cleanUp);

test('cancelling a search that a crash left behind keeps what it found', async () => {
  const ledger = Ledger.inMemory();
  const crashed = inProcessCluster({ ledger });
  const { id } = await crashed.api.launch(request);
  crashed.coordinator.schedule.runs[0].plan.catchUp = () => false;
  crashed.addWorker('a', (_, task) => {
    if (task.work?.unit.start >= 20_000) crashed.coordinator.fail(new Error('crash'));
  });
  await crashed.coordinator.failed;
  const { api } = inProcessCluster({ ledger, isLasting: false });
  expect((await api.search({ id })).objects).toBe(0);
  expect((await api.cancel({ id })).objects).toBeGreaterThan(0);
});
