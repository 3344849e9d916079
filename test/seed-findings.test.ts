import { CensusTally } from '@knightlife/core';
import { Ledger } from '@knightlife/ledger';
import { runUnit } from '@knightlife/searches/run';
import { boxSpec } from '@knightlife/searches/seeds/spec.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planContextOf } from '../packages/runtime/src/catalogue/plan-context.ts';
import { SeedFindings } from '../packages/searches/src/seeds/findings.ts';
import { ObjectList } from '../packages/searches/src/seeds/object-list.ts';

const spec = boxSpec.parse({ kind: 'box', width: 5, height: 4 });
const results = [2 ** 21, 2 ** 18, 2 ** 19, 2 ** 16].map((end) => runUnit({ spec, unit: { start: 0, end } }));

function newSearch(room) {
  const ledger = Ledger.inMemory();
  const { key } = ledger.searches.add('abc', spec, { name: null, auditPercent: 0, unitSize: null });
  const objectsOf = (id) => ObjectList.of(ledger.units.result(id).objects);
  const open = () => new SeedFindings(planContextOf(ledger), key, spec.rule, objectsOf, room);
  function accept(findings, result) {
    const { id } = ledger.units.open(key, {});
    ledger.units.complete(id, { worker: 'a', result: JSON.stringify(result), digest: 'd', audited: false });
    findings.add(id, ObjectList.of(result.objects));
  }
  const catalogued = () =>
    ledger.patterns
      .page({ sort: 'period', limit: 10_000 })
      .items.map(({ code, count, rank }) => ({ code, count, rank }))
      .sort((a, b) => (a.code < b.code ? -1 : 1));
  return { open, accept, catalogued };
}

const prefixesOf = (objects) => [...new Set(objects.map(({ code }) => code.split('_')[0]))];

test('each new sort of object is catalogued at once, and the bulk is not', () => {
  const { open, accept, catalogued } = newSearch();
  accept(open(), results[0]);
  expect(prefixesOf(catalogued())).toEqual(prefixesOf(results[0].objects));
  expect(catalogued().length).toBeLessThan(results[0].objects.length / 2);
});

test('every object counts once, however units, pieces of writing and crashes fall among each other', () => {
  const step = fc.oneof(
    fc.constantFrom(...results.keys()),
    fc.constantFrom('piece', 'piece', 'hurry'),
    fc.constantFrom('piece', 'crash'),
  );
  const property = fc.property(
    fc.array(step, { minLength: 10, maxLength: 25 }),
    fc.constantFrom(150, 1e6),
    (steps, codes) => {
      const { open, accept, catalogued } = newSearch({ codes, bytes: 1e9, inATurn: 30 });
      const tally = new CensusTally();
      let findings = open();
      for (const step of steps) {
        if (step === 'crash') findings = open();
        else if (step === 'hurry') findings.hurry();
        else if (step === 'piece') findings.catchUp();
        else {
          accept(findings, results[step]);
          for (const { code, count, rank } of results[step].objects) tally.addObject(code, count, rank);
        }
      }
      findings.hurry();
      while (findings.catchUp());
      expect(findings.isRecorded()).toBe(true);
      expect(catalogued()).toEqual(tally.census().objects);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});
