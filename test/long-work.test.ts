// Work that is too long for one turn of the event loop: units, recounts and bulk replays.
import { setTimeout as sleep } from 'node:timers/promises';
import { Ledger } from '@knightlife/ledger';
import { runTask, startWorker } from '@knightlife/runtime';
import { runUnit } from '@knightlife/searches/run';
import { boxSpec } from '@knightlife/searches/seeds/spec.ts';
import { SILENT_LOG } from '@knightlife/transport';
import { afterEach, expect, test } from 'vitest';
import { Cataloguer } from '../packages/runtime/src/catalogue/cataloguer.ts';
import { planContextOf } from '../packages/runtime/src/catalogue/plan-context.ts';
import replayAll from '../packages/runtime/src/catalogue/replay.ts';
import { longestUnitMs } from '../packages/runtime/src/scheduler/unit-time.ts';
import { Share } from '../packages/runtime/src/state/share.ts';
import { quarantine } from '../packages/runtime/src/trust/quarantine.ts';
import { openPlan } from '../packages/searches/src/index.ts';
import { paceAfter, pacedSize } from '../packages/searches/src/ranges/unit-size.ts';
import { packed, unpacked } from '../packages/transport/src/redis/packing.ts';
import { inProcessCluster } from './support/in-process.ts';
import { atCleanUp, cleanUp, until } from './support/index.ts';

afterEach(cleanUp);

const BOX = boxSpec.parse({ kind: 'box', width: 4, height: 4 });

test.each([
  [BOX, 'seeds', 0],
  [{ kind: 'glider', forward: 1, sideways: 0, period: 2, width: 9 }, 'nodes', 1],
])('a unit that is still running moves the status (%#)', async (spec, field, share) => {
  const { api, transport } = inProcessCluster();
  let done;
  async function run(task, signal, gauge) {
    const output = runTask({ ...task, gauge });
    if (task.type !== 'unit') return output;
    done = JSON.parse(output.output)[field];
    while (!signal.aborted) await sleep(10);
    throw signal.reason;
  }
  const pool = { threads: 1, run };
  const worker = startWorker({ id: 'a', transport: transport.worker(), pool, log: SILENT_LOG });
  atCleanUp(() => worker.stop());
  const { id } = await api.launch({ spec, unitSize: 50_000 });
  const status = await until('progress', async () => {
    const status = await api.search({ id });
    return status.progress.workUnderWay > 0 && status;
  });
  expect(status).toMatchObject({ [field]: share * done, progress: { workUnderWay: done, unitsDone: 0 } });
  expect(status.progress.rate).toBeGreaterThan(0);
  expect(await api.pause({ id })).toMatchObject({ [field]: 0, progress: { workUnderWay: 0 } });
});

test.each([
  ['a young search', { ageMs: 1000 }, 3000],
  ['an old local search', { ageMs: 1e7 }, 120_000],
  ['an old search that may have to make way', { ageMs: 1e7, isLasting: true }, 3000],
  ['a young search on many threads', { ageMs: 1000, isLasting: true, threads: 1000 }, 50_000],
  ['an old search on many threads', { ageMs: 1e7, isLasting: true, threads: 1000 }, 120_000],
  ['a search near the end of its budget', { ageMs: 1e7, pauseAtCpuMs: 80_000 }, 10_000],
])('the longest unit of %s', (_, { ageMs, isLasting = false, threads = 2, pauseAtCpuMs = null }, most) => {
  const run = { search: { pauseAt: null, pauseAtCpuMs }, share: { ageMs } };
  const ms = longestUnitMs({ isLasting, schedule: { runs: [run], cpuMsOf: () => 0 } }, run, threads);
  expect(ms).toBeLessThanOrEqual(most);
  expect(ms).toBeGreaterThanOrEqual(0.75 * most);
});

test("a unit is short while a newer search has its head start, and otherwise half as long as a lone search's", () => {
  const runs = [0, 1].map(() => ({
    search: { pauseAt: null, pauseAtCpuMs: null },
    share: new Share(0, 0, 0),
  }));
  const longest = () =>
    runs.map((run) => longestUnitMs({ isLasting: true, schedule: { runs, cpuMsOf: () => 0 } }, run, 1));
  expect(longest()).toEqual([250, 1500]);
  runs[1].share.charge(4000);
  expect(longest()).toEqual([1500, 1500]);
});

test('a range grows to the time allowed, unless its result would be too long', () => {
  const pace = { ranksTimed: 1e9, milliseconds: 1e6, mostRanks: 1 };
  expect(pacedSize(paceAfter(pace, 1e7, 1e4, 200), 1e12, 1, 120_000)).toBe(1.2e8);
  expect(pacedSize(paceAfter(pace, 1e7, 1e4, 200_000), 1e12, 1, 120_000)).toBe(5e6);
});

/** A search half of whose units were done by `liar`. */
function withLiar() {
  const ledger = Ledger.inMemory();
  const search = ledger.searches.add('0123456789ab', BOX, { name: null, auditPercent: 0, unitSize: null });
  const context = planContextOf(ledger);
  const open = () => openPlan(context, search);
  function complete(plan, unit, worker) {
    const result = runUnit(plan.workOf(unit));
    ledger.units.complete(unit.id, { worker, result: JSON.stringify(result), digest: 'd', audited: false });
    plan.accept([{ unit, result, milliseconds: 1 }]);
  }
  const plan = open();
  for (let unit; (unit = plan.openUnit(1, 9000)); ) complete(plan, unit, unit.id % 2 ? 'liar' : 'honest');
  while (plan.catchUp(true));
  const outcome = () => {
    const { items } = ledger.patterns.page({ search: search.key, sort: 'period', limit: 1000 });
    return [open().summary(), items.map(({ code, count, rank }) => [code, count, rank])];
  };
  return { ledger, search, open, complete, outcome };
}

test('a recount is exact wherever a crash, or a unit done again, falls within it', () => {
  const { ledger, open, complete, outcome } = withLiar();
  const before = outcome();
  const ids = ledger.units.doneBy('liar').map(({ id }) => id);
  for (let steps = 0, isCut = true; isCut; steps++) {
    let plan = open();
    plan.takeBack(ids);
    for (let step = 0; step < steps; step++) isCut = plan.catchUp(true);
    plan = open();
    for (const id of ids) complete(plan, ledger.units.get(id), 'liar');
    if (isCut) expect(plan.isComplete()).toBe(false);
    while (plan.catchUp(true));
    expect(plan.isComplete()).toBe(true);
    expect(outcome()).toEqual(before);
  }
});

test('a search whose last unit was accepted just before a crash ends without a wait', () => {
  const { ledger, open, complete } = withLiar();
  const ids = ledger.units.doneBy('liar').map(({ id }) => id);
  const crashed = open();
  crashed.takeBack(ids);
  while (crashed.catchUp(true));
  for (const id of ids) complete(crashed, ledger.units.get(id), 'liar');
  const plan = open();
  expect(plan.isComplete()).toBe(false);
  while (plan.catchUp(false));
  expect(plan.isComplete()).toBe(true);
});

test('a paused search is summed again, and stays paused', async () => {
  const { ledger, search, outcome } = withLiar();
  const [before] = outcome();
  const lost = ledger.units.doneBy('liar').reduce((sum, { id }) => sum + ledger.units.result(id).seeds, 0);
  const { coordinator, api } = inProcessCluster({ ledger });
  quarantine(coordinator, 'liar', 'a test');
  await until('the recount', () => ledger.recounts.searches().length === 0);
  const status = await api.search({ id: search.id });
  expect(status).toMatchObject({ state: 'paused', seeds: before.seeds - lost });
  expect(outcome()[1].filter(([, count, rank]) => count > 0 && rank !== null)).toHaveLength(status.objects);
});

test('a false object among thousands that are replayed elsewhere is still refused', async () => {
  const { objects } = runUnit({ spec: { ...BOX, width: 5 }, unit: { start: 0, end: 2 ** 21 } });
  const codes = Array.from({ length: 2500 }, (_, index) => objects[index % objects.length].code);
  let elsewhere = 0;
  async function replay(rule, piece) {
    const replayed = replayAll({ rule, codes: piece.join(' ') });
    for (const [objects] of replayed) elsewhere += objects;
    return replayed;
  }
  const cataloguer = new Cataloguer(Ledger.inMemory(), { replay });
  await expect(cataloguer.replay(BOX.rule, [...codes, 'xs4_33'])).rejects.toThrow('xs4_33');
  expect(elsewhere).toBe(2500);
});

test('a crowd shares one admission test, and each answer is still marked', async () => {
  const { api, transport } = inProcessCluster();
  const answers = new Map();
  for (let index = 0; index < 20; index++) {
    async function run(task) {
      const key = JSON.stringify(task);
      if (!answers.has(key)) answers.set(key, runTask(task));
      return index === 18 ? { output: '{}', milliseconds: 1 } : answers.get(key);
    }
    const pool = { threads: 1, run };
    const worker = startWorker({ id: `w${index}`, transport: transport.worker(), pool, log: SILENT_LOG });
    atCleanUp(() => worker.stop());
  }
  const workers = await until('admission', async () => {
    const workers = await api.workers({});
    return workers.every(({ standing }) => standing !== 'pending') && workers;
  });
  expect(workers.filter(({ standing }) => standing !== 'admitted')).toMatchObject([{ id: 'w18' }]);
  expect(answers.size).toBeLessThan(5);
});

test('a large result crosses deflated, and one that is damaged arrives empty', async () => {
  const report = { type: 'result', worker: 'a', job: 'unit-1', milliseconds: 1, output: '[1]'.repeat(1e5) };
  const sent = await packed(report);
  expect(JSON.stringify(sent).length).toBeLessThan(5000);
  expect(await unpacked(sent)).toMatchObject(report);
  expect(await unpacked({ ...sent, packed: sent.packed.slice(0, 40) })).toMatchObject({ output: '' });
});
