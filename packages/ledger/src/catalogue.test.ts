import { patternQuery } from '@knightlife/protocol';
import { boxSpec } from '@knightlife/searches/seeds/spec.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Ledger } from './ledger.ts';

const spec = boxSpec.parse({ kind: 'box', width: 3, height: 3 });
const RULES = [spec.rule, 'B3/S23'];

/** The ledger takes an object's facts on trust, so these need not be real. */
function object(index) {
  const period = index % 7 < 4 ? 1 : 2 + (index % 5);
  const dx = index % 101 === 0 ? -1 : 0;
  const kind = dx ? 'glider' : period === 1 ? 'still-life' : 'oscillator';
  const population = 4 + ((index * 31) % 23);
  return { code: `xs1_${index}`, kind, period, dx, dy: 0, population, fullPeriod: 1 };
}

function addSearch(ledger, id, rule, findings) {
  const { key } = ledger.searches.add(id, spec, { name: null, auditPercent: 0, unitSize: null });
  const lacking = new Set(
    ledger.catalogue.lacking(
      rule,
      findings.map(({ code }) => code),
    ),
  );
  const added = findings.filter(({ code }) => lacking.has(code));
  const known = findings.filter(({ code }) => !lacking.has(code));
  ledger.catalogue.add(rule, added, { search: key, findings: added });
  ledger.catalogue.record(key, rule, known);
  return key;
}

const finding = (index, count = 1, rank = index) => ({ ...object(index), count, rank });
const list = (ledger, query = {}) => ledger.patterns.page({ sort: 'period', limit: 100, ...query }).items;

test('counts add across searches, and leave with them', () => {
  const ledger = Ledger.inMemory();
  const first = addSearch(ledger, 'a', spec.rule, [finding(1, 2), finding(2), finding(3)]);
  const second = addSearch(ledger, 'b', spec.rule, [finding(1, 5, 70)]);
  ledger.catalogue.record(second, spec.rule, [finding(1, 1, 60)]);
  ledger.catalogue.markImported(spec.rule, 'xs1_3');
  expect(ledger.patterns.withCode('xs1_1')).toMatchObject([{ count: 8, search: first, rank: 1 }]);
  expect([first, second].map((key) => ledger.searches.byKey(key).objects)).toEqual([3, 1]);
  ledger.searches.remove(first);
  expect(list(ledger, { sort: 'rarity' })).toMatchObject([
    { code: 'xs1_3', count: 0, search: null },
    { code: 'xs1_1', count: 6, search: second, rank: 60 },
  ]);
});

test('a recount drops what no longer stands, the sample seed too', () => {
  const ledger = Ledger.inMemory();
  const key = addSearch(ledger, 'a', spec.rule, [finding(1, 2), finding(2)]);
  ledger.catalogue.recount(key, () => ledger.catalogue.record(key, spec.rule, [finding(1, 1, 9)]));
  expect(list(ledger)).toMatchObject([{ code: 'xs1_1', count: 1, rank: 9 }]);
  expect(ledger.searches.byKey(key).objects).toBe(1);
});

test('a period is not represented by an object in which no cell has it', () => {
  const ledger = Ledger.inMemory();
  const sixes = [0, 1].map((fullPeriod) => ({
    ...finding(4),
    code: `xp6_${fullPeriod}`,
    population: 9 + fullPeriod,
    fullPeriod,
  }));
  const search = addSearch(ledger, 'a', spec.rule, sixes);
  expect(ledger.patterns.smallestInRule(spec.rule, 'oscillator')).toMatchObject([{ code: 'xp6_1' }]);
  expect(ledger.patterns.smallestInSearch(search, 'oscillator')).toMatchObject([{ code: 'xp6_1' }]);
});

test('paging gives just what filtering and sorting the whole catalogue gives, by either query plan', () => {
  const ledger = Ledger.inMemory();
  const all = [20_000, 300].flatMap((size, r) => {
    const findings = Array.from({ length: size }, (_, index) => finding(index, 1 + ((index * 17) % 9)));
    const search = addSearch(ledger, `s${r}`, RULES[r], findings);
    return findings.map((row) => ({ ...row, rule: RULES[r], search }));
  });
  const stored = ledger.database.all<{ id: number; name: string }>(
    'SELECT id, code || rule AS name FROM patterns',
  );
  const ids = new Map(stored.map(({ id, name }) => [name, id]));
  for (const row of all)
    Object.assign(row, { id: ids.get(row.code + row.rule), newness: -ids.get(row.code + row.rule)! });
  const KEYS = {
    period: ['period', 'population', 'code', 'rule'],
    size: ['population', 'code', 'rule'],
    rarity: ['count', 'id'],
    date: ['newness'],
  };
  const queries = fc.record(
    {
      sort: fc.constantFrom(...Object.keys(KEYS)),
      period: fc.constantFrom('1', '3', '1..2', '4..'),
      population: fc.constantFrom('5', '..20', '6..'),
      kind: fc.constantFrom('still-life', 'oscillator', 'glider'),
      rule: fc.constantFrom(...RULES),
    },
    { requiredKeys: ['sort'] },
  );
  const within = (value, range) => !range || (value >= range.least && value <= range.most);
  const property = fc.property(
    queries,
    fc.constantFrom(undefined, 1, 2),
    fc.nat(5),
    (given, search, draw) => {
      const query = {
        ...patternQuery.parse({ ...given, velocity: draw ? undefined : 'c', limit: 37 }),
        search,
      };
      const expected = all
        .filter((row) => within(row.period, query.period) && within(row.population, query.population))
        .filter((row) => ['kind', 'rule', 'search'].every((key) => !query[key] || row[key] === query[key]))
        .filter((row) => !query.velocity || (row.dx !== 0 && row.period === 1))
        .sort((a, b) => {
          const key = KEYS[query.sort].find((key) => a[key] !== b[key]);
          return a[key] < b[key] ? -1 : 1;
        });
      const actual = [];
      let after;
      do {
        const page = ledger.patterns.page({ ...query, after });
        actual.push(...page.items);
        after = page.next;
      } while (after && actual.length < 111);
      const names = (rows) => rows.map(({ code, rule }) => code + rule);
      expect(names(actual)).toEqual(names(expected.slice(0, 111)));
      expect(ledger.patterns.matches(query)).toEqual({ count: expected.length, exact: true });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test('the codes that a rule lacks are the same whether few or many are catalogued among them', () => {
  const ledger = Ledger.inMemory();
  const held = [(index) => index % 10 === 0 || index >= 2500, (index) => index % 15 === 0];
  const indices = Array.from({ length: 2000 }, (_, at) => 1000 + at);
  RULES.forEach((rule, at) =>
    addSearch(
      ledger,
      `${at}`,
      rule,
      indices.filter(held[at]).map((index) => finding(index)),
    ),
  );
  const property = fc.property(fc.nat(2000), fc.nat(600), fc.nat(1), fc.boolean(), (from, size, at, back) => {
    const asked = indices.slice(from, from + size);
    if (back) asked.reverse();
    const codesOf = (indices) => indices.map((index) => object(index).code);
    expect(ledger.catalogue.lacking(RULES[at], codesOf(asked))).toEqual(
      codesOf(asked.filter((index) => !held[at](index))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a batch comes back whole, as does one that an earlier format stored', () => {
  const ledger = Ledger.inMemory();
  const key = addSearch(ledger, 'a', spec.rule, []);
  const batch = [
    { code: 'xp2_7', count: 2 ** 52, rank: 0 },
    { code: 'xs4_33', count: 1, rank: null },
  ];
  ledger.database.run('INSERT INTO parcels (search, findings) VALUES (?, ?)', key, JSON.stringify(batch));
  ledger.backlog.addBatch(key, batch);
  expect([1, 2, 3].map(() => ledger.backlog.takeBatch(key))).toEqual([batch, batch, undefined]);
});
