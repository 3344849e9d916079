import { normaliseSpace } from '@knightlife/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { normalise } from './ranks.ts';
import { seedSpec } from './spec.ts';

const MANY = 'xs6_696,xp2_7,xs4_33,xs5_253,xp2_7';

test.each([
  [{ kind: 'collide', a: 'xq4_153', third: 'xs4_33' }, 'b'],
  [{ kind: 'pair', a: 'xs6_696' }, 'b'],
  [{ kind: 'mutate', count: 5 }, 'objects'],
])('%j checks each of many objects, and lets other work run between them', async (fields, list) => {
  const specOf = (codes) => seedSpec.parse({ ...fields, [list]: codes, rule: 'B3/S23' });
  // A turn goes by the clock, so each object takes a second here.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  let hasHadTurn = false;
  setImmediate(() => (hasHadTurn = true));
  expect(await normalise(specOf(MANY), false)).toEqual({ spec: normaliseSpace(specOf(MANY)) });
  expect(hasHadTurn).toBe(true);
  await expect(normalise(specOf(`${MANY},xs9_777`), false)).rejects.toThrow(/xs9_777.* is not an object/);
});
