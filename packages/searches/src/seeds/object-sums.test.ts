import { CensusTally } from '@knightlife/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ObjectList } from './object-list.ts';
import { ObjectSums } from './object-sums.ts';

test("each take gives what core's tally gives for the objects since the last", () => {
  const found = fc.record({
    code: fc.nat(5000).map((number) => `xs4_${number.toString(number % 2 ? 36 : 3)}`),
    count: fc.integer({ min: 1, max: 2 ** 40 }),
    rank: fc.nat(2 ** 31),
  });
  const rounds = fc.array(fc.array(found, { maxLength: 3000, size: 'max' }), { maxLength: 4 });
  const property = fc.property(rounds, (rounds) => {
    const sums = new ObjectSums();
    for (const objects of rounds) {
      const [tally, list] = [new CensusTally(), ObjectList.of(objects)];
      if (objects.length % 2 === 0) sums.lacking(list, 0, list.length);
      sums.add(list, 0, list.length, new Set());
      for (const { code, count, rank } of objects) tally.addObject(code, count, rank);
      expect(sums.pending).toBe(tally.census().objects.length);
      expect([...sums.take()]).toEqual(tally.census().objects);
      expect(sums.lacking(list, 0, list.length)).toEqual([]);
      expect(objects.some(({ code }) => sums.codes.find(`${code}_`))).toBe(false);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
});
