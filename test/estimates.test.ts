import { frontSpec } from '@knightlife/searches/rows/spec.ts';
import { expect, test } from 'vitest';
import { WeightedNodes } from '../packages/searches/src/rows/engine/weighted-nodes.ts';
import { frontRelations } from '../packages/searches/src/rows/relations.ts';
import { sampleTree } from '../packages/searches/src/rows/sample.ts';
import { sampleRange } from '../packages/searches/src/seeds/sample.ts';
import { onNewLedger } from './cli.fixture.ts';
import { glider, oscillator, runSearch } from './rows/search.fixture.ts';
import { inProcessCluster } from './support/in-process.ts';
import { until } from './support/index.ts';

const ROOT = [{ rows: '', weight: 1 }];

function seeded() {
  let state = 1;
  return () => (state = (state * 48_271) % (2 ** 31 - 1)) / 2 ** 31;
}

/** Its clock ticks each time that it is read, about once a level, so that a sample is the same on any machine. */
function sampled(request, ticks, { fronts = ROOT, isNew = false } = {}) {
  let clock = 0;
  const tree = { fronts, milliseconds: ticks, isNew };
  return sampleTree(frontSpec.parse(request), tree, { random: seeded(), now: () => clock++ });
}

const factorBetween = (a, b) => Math.max(a / b, b / a);

test('a sample of part of a proof gives its nodes within a factor of 2, and a whole one leaves no range', () => {
  const spec = glider('(2,1)c/4', 8);
  const { nodes } = runSearch(spec);
  for (const isNew of [false, true]) {
    const part = sampled(spec, isNew ? 1 : 400, { isNew });
    expect(part.nodesRun).toBeLessThan(nodes / 2);
    expect(factorBetween(part.nodes.likely, nodes)).toBeLessThan(2);
  }
  const whole = sampled(glider('c/2', 10), Infinity);
  expect(whole.nodes).toEqual({ likely: whole.nodesRun, low: whole.nodesRun, high: whole.nodesRun });
  expect(factorBetween(whole.nodesRun, runSearch(glider('c/2', 10)).nodes)).toBeLessThan(1.1);
});

test('a front counts for as many as it stands for', () => {
  const spec = glider('c/2', 8);
  const { likely } = sampled(spec, 0, { fronts: [{ rows: '', weight: 8 }] }).nodes;
  expect(factorBetween(likely, 8 * sampled(spec, 0).nodes.likely)).toBeLessThan(1.2);
});

test('thinning keeps the sum of the weights, whatever it takes to be promising', () => {
  const random = seeded();
  const nodes = new WeightedNodes(1);
  const numbers = Int32Array.from({ length: 30_000 }, (_, at) => at % 100);
  nodes.add(numbers).fill(1);
  nodes.add(numbers).fill(7);
  const sum = () =>
    nodes.weights.subarray(0, nodes.size).reduce((sum, weight, at) => sum + weight * nodes.words[at], 0);
  const before = sum();
  nodes.thin(
    5000,
    Float64Array.from([...numbers, ...numbers], (number) => number / 20 + random()),
    random,
  );
  expect(Math.abs(nodes.size - 5000)).toBeLessThan(50);
  expect(factorBetween(sum(), before)).toBeLessThan(1.05);
});

test('a sample ends where fronts repeat for ever, and says when it meets a pattern', () => {
  // Still lifes of every length fit this strip.
  const looping = sampled(oscillator(3, 3, { rule: 'B3/S23' }), Infinity);
  expect(looping.nodes.likely).toBe(looping.nodesRun);
  expect(sampled(glider('c/4d', 5, { rule: 'B3/S23' }), Infinity)).toMatchObject({
    nodes: null,
    hasPattern: true,
  });
});

test("a seed sample leaves out the engine's start, and covers a space whose cost rises with the rank", () => {
  let clock = 0;
  const run = (_, { start, end }) => {
    clock += (clock === 0 ? 300 : 0) + (end ** 2 - start ** 2) / 1e12;
    return { seeds: end - start };
  };
  const { pieces, startMs } = sampleRange(run, {}, { start: 0, end: 1e9, milliseconds: 4000 }, () => clock);
  const sum = (field) => pieces.reduce((sum, piece) => sum + piece[field], 0);
  expect(Math.round(startMs)).toBe(300);
  expect(Math.abs(Math.log((sum('milliseconds') / sum('ranks')) * 1000))).toBeLessThan(Math.log(1.3));
});

test('narrower proofs give the next width its cost, and settle only their own parity', () => {
  const at = (width) => frontSpec.parse(glider('c/3', width, { symmetry: 'mirror' }));
  const proof = (width, work) => ({ spec: at(width), verdict: 'none', work, cpuSeconds: work / 1e6 });
  expect(frontRelations.extrapolate(at(16), [proof(12, 1e6), proof(14, 2e7)])).toBeCloseTo(400, 0);
  expect(frontRelations.extrapolate(at(12), [proof(14, 2e7)])).toBeNull();
  expect([12, 14, 16].map((width) => frontRelations.settles(proof(14, 1), at(width)))).toEqual([
    true,
    true,
    false,
  ]);
  expect(frontRelations.topicOf(at(13))).not.toBe(frontRelations.topicOf(at(14)));
});

test('a glider search gets a fraction and a time left, and keeps the fraction while paused', async () => {
  const { api, coordinator, addWorker } = inProcessCluster();
  addWorker('one');
  const { id } = await api.launch({ spec: glider('c/2', 16), unitSize: 100_000, audit: 0 });
  await until('a unit', async () => (await api.search({ id })).nodes > 0);
  coordinator.schedule.charge(coordinator.ledger.searches.find(id).key, 4000);
  const { progress, openByDepth, openFronts } = await until('a sample', async () => {
    const status = await api.search({ id });
    return status.progress.fraction !== null && status;
  });
  expect(progress.etaRange.low).toBeLessThan(progress.etaSeconds);
  expect(progress.etaRange.high).toBeGreaterThan(progress.etaSeconds);
  expect(openByDepth.reduce((sum, { fronts }) => sum + fronts, 0)).toBe(openFronts);
  expect((await api.pause({ id })).progress).toMatchObject({
    fraction: expect.any(Number),
    etaSeconds: null,
  });
});

test.each(['many', { likely: 1e308, low: 1e308, high: 1e308 }])(
  'a worker takes the sample, and %j costs only the ETA',
  async (nodes) => {
    const { api, coordinator, addWorker } = inProcessCluster();
    addWorker('one', (output, { type }) => type === 'sample' && (output.nodes = nodes));
    const { id } = await api.launch({ spec: glider('c/2', 16), unitSize: 100_000, audit: 0 });
    await until('a unit', async () => (await api.search({ id })).nodes > 0);
    const { key } = coordinator.ledger.searches.find(id);
    coordinator.schedule.charge(key, 4000);
    expect(await until('a forecast', () => coordinator.ledger.forecasts.of(key, 1)[0])).toMatchObject({
      left: null,
    });
    expect(await api.search({ id })).toMatchObject({ state: 'running', progress: { etaSeconds: null } });
  },
);

test('--max-cpu counts work and not waiting, and keeps the unit that spent it', async () => {
  const { api, addWorker, ended, finish } = inProcessCluster();
  const request = { spec: glider('c/2', 20), unitSize: 5000, maxCpuSeconds: 1e-6 };
  const { id } = await api.launch(request);
  expect(await api.search({ id })).toMatchObject({ state: 'running', cpuSeconds: 0 });
  addWorker('one');
  const first = await ended(id);
  expect(first).toMatchObject({ state: 'paused', progress: { unitsDone: 1 } });
  const second = await finish({ ...request, maxCpuSeconds: 0.1 });
  expect(second.state).toBe('paused');
  expect(second.cpuSeconds).toBeGreaterThanOrEqual(first.cpuSeconds + 0.1);
});

test('estimate takes the arguments of search and launches nothing; --max-cpu moves a sweep on', async () => {
  const knightlife = onNewLedger();
  const asked =
    'glider --rule B3/S23 --velocity c/2 --velocity c/4d --width 3 --max-cpu 1h --sample-time 200s';
  const [proof, find] = await knightlife.json(`estimate ${asked}`);
  expect(proof).toMatchObject({ threads: 1, inLedger: null, seconds: proof.cpuSeconds, high: proof.low });
  expect(find).toMatchObject({
    cpuSeconds: null,
    high: null,
    reason: expect.stringMatching(/holds a pattern/),
  });
  const sweeps = await knightlife.json(
    'search glider --velocity c/2 --velocity c/3 --width 14..15 --unit-size 1000 --max-cpu 1ms',
  );
  expect(sweeps.map(({ sweep }) => sweep)).toMatchObject([[{ state: 'paused' }], [{ state: 'paused' }]]);
  expect(await knightlife.json('status')).toHaveLength(2);
});
