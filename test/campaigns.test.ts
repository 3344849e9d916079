import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { campaignJsonSchema, specsOfCampaign } from '@knightlife/api';
import { expect, test } from 'vitest';
import { readCampaign } from '../apps/cli/src/files/campaign-file.ts';
import { inCheckout } from '../scripts/checkout.mjs';
import { commandWith, expectRefusal, folderWith, onNewLedger } from './cli.fixture.ts';
import { glider } from './rows/search.fixture.ts';
import { Cluster } from './support/cluster.ts';
import { inProcessCluster } from './support/in-process.ts';
import { until } from './support/index.ts';

const saved = (text) => join(folderWith({ 'plan.yaml': text }), 'plan.yaml');
const stopped = (api, id) =>
  until('the campaign to stop', async () => {
    const status = await api.campaign({ id });
    return status.state !== 'running' && status;
  });
const lastOf = ({ series }) => series.map(({ state, last }) => [state, last?.verdict, last?.at]);

const CONWAY = `name: Conway
maxCpu: 10m
maxCpuEach: 5m
unitSize: 200
searches:
  - kind: glider
    rule: B3/S23
    velocity: [c/4d, 2c/4, c/3]
    width: 3..5
`;

test('a campaign on two workers outlives its client and its coordinator, and ends as an undisturbed one does', async () => {
  const [path, local] = [saved(CONWAY), onNewLedger()];
  const undisturbed = await local.json('campaign', path);
  expect(lastOf(undisturbed)).toEqual([
    ['found', 'found', 3],
    ['found', 'found', 5],
    ['done', 'none', 5],
  ]);

  const cluster = await Cluster.start();
  const client = commandWith(...cluster.server).start('campaign', path);
  const { id } = await until('the launch', async () => (await cluster.api.campaigns({})).items[0]);
  await client.kill('SIGKILL');
  const holder = cluster.spawnFaultyWorker('holding-second-search');
  await Promise.all([holder.logged('holding a unit'), cluster.addWorker('two')]);
  expect(await cluster.api.campaign({ id })).toMatchObject({ state: 'running' });
  await cluster.restartCoordinator();
  holder.signal('SIGCONT');

  const status = await stopped(cluster.api, id);
  expect(status).toMatchObject({
    id: undisturbed.id,
    state: 'done',
    reason: null,
    series: undisturbed.series,
  });
  const { items } = await cluster.api.searches({});
  expect(status.cpuSeconds).toBeCloseTo(items.reduce((sum, { cpuSeconds }) => sum + cpuSeconds, 0));
  expect(status.cpuSeconds).toBeLessThan(status.maxCpuSeconds);
  // Which units are audited is drawn by lot.
  const codesOf = (rows) => rows.map((row) => ({ ...row, assurance: null, smallest: row.smallest?.code }));
  expect(codesOf(await cluster.api.frontier({ rule: 'B3/S23' }))).toEqual(
    codesOf(await local.json('frontier --rule B3/S23')),
  );

  const sweep = 'search glider --rule B3/S23 --velocity 2c/4 --width 2..9 --max-cpu 1h --detach';
  expect(await commandWith(...cluster.server).json(sweep)).toMatchObject({
    state: 'done',
    launched: 0,
    maxCpuSecondsEach: 3600,
    series: [{ title: expect.stringContaining('width 2..9'), last: { verdict: 'found', at: 5 } }],
  });
});

test('a campaign skips what is settled, keeps the parities of a symmetry apart, and takes the cheapest first', async () => {
  const { api, addWorker, finish, coordinator } = inProcessCluster();
  const worker = addWorker('one');
  await finish({ spec: glider('c/2', 8) });
  await finish({ spec: glider('c/2', 7, { symmetry: 'mirror' }) });
  await worker.stop();
  // Costs then go by the proofs' nodes alone, and not by how long this machine took.
  coordinator.ledger.database.run('UPDATE searches SET cpu_ms = 0');
  const searches = [{ kind: 'glider', velocity: 'c/2', symmetry: ['asymmetric', 'mirror'], width: '6..9' }];
  const { id, series } = await api.launchCampaign({ searches });
  expect(series.map(({ state, settled, next }) => [state, settled, next.at])).toEqual([
    ['waiting', 3, 9],
    ['running', 0, 6],
    ['waiting', 1, 9],
  ]);
  expect(series[0].next.cpuSecondsLeft).toBeGreaterThan(series[2].next.cpuSecondsLeft);
  expect(await api.pauseCampaign({ id })).toMatchObject({ state: 'paused', reason: null });
  expect(coordinator.schedule.runs).toEqual([]);

  await api.resumeCampaign({ id });
  await api.cancel({ id: series[1].next.id });
  addWorker('two');
  const status = await stopped(api, id);
  expect(lastOf(status)).toEqual([
    ['done', 'none', 9],
    ['stopped', undefined, undefined],
    ['done', 'none', 9],
  ]);
  expect((await api.searches({ limit: 2 })).items.map(({ spec }) => spec.symmetry)).toEqual([
    'asymmetric',
    'mirror',
  ]);
});

test('an imported proof settles narrower strips, but one within a bound on cells does not', async () => {
  const [there, here] = [inProcessCluster(), inProcessCluster()];
  there.addWorker('one');
  const proofs = [
    await there.finish({ spec: glider('c/2', 6) }),
    await there.finish({ spec: glider('c/2', 8, { maxCells: 6 }) }),
  ];
  await here.api.importResults({ results: proofs.map((proof) => ({ ...proof, imported: 'there' })) });
  const { series } = await here.api.launchCampaign({
    searches: [{ kind: 'glider', velocity: 'c/2', width: '4..8' }],
  });
  expect(series).toMatchObject([{ last: { at: 6, verdict: 'none', isImported: true }, next: { at: 7 } }]);
});

test('each budget stops the work within a unit, and can be extended', async () => {
  const { api, addWorker } = inProcessCluster();
  addWorker('one');
  const unitsDone = async () => (await api.searches({})).items.map(({ progress }) => progress.unitsDone);
  const searches = [{ kind: 'glider', velocity: ['c/2', 'c/3'], width: '20..22' }];
  const { id } = await api.launchCampaign({
    searches,
    unitSize: 2000,
    audit: 0,
    maxCpu: 1e-6,
    maxCpuEach: 1e-6,
  });
  expect(await stopped(api, id)).toMatchObject({ state: 'paused', reason: 'its CPU budget is spent' });
  expect(await unitsDone()).toEqual([1]);
  expect(await api.resumeCampaign({ id })).toMatchObject({ state: 'paused' });

  await api.extendCampaign({ id, maxCpu: '1h' });
  const spent = await stopped(api, id);
  expect(spent).toMatchObject({
    state: 'done',
    launched: 2,
    series: [{ state: 'spent' }, { state: 'spent' }],
  });
  expect(await unitsDone()).toEqual([1, 1]);

  const most = Math.max(...spent.series.map(({ next }) => next.cpuSeconds));
  await api.extendCampaign({ id, maxCpuEach: most + 0.01 });
  await stopped(api, id);
  expect(Math.min(...(await unitsDone()))).toBeGreaterThan(1);
});

test('a campaign pauses at its time limit, and after its finds', async () => {
  const { api, addWorker } = inProcessCluster();
  const searches = [{ kind: 'glider', rule: 'B3/S23', velocity: ['c/4d', '2c/4'], width: 5 }];
  const { id } = await api.launchCampaign({ searches, maxTime: '1ms' });
  expect(await stopped(api, id)).toMatchObject({ reason: 'its time is up', cpuSeconds: 0 });
  addWorker('one');
  expect(await api.launchCampaign({ searches, maxFinds: 1 })).toMatchObject({ id, state: 'running' });
  expect(await stopped(api, id)).toMatchObject({ reason: 'it has made 1 find' });
  await expect(api.extendCampaign({ id, maxCpu: 5 })).rejects.toThrow(/no such budget/);
});

const entry = (lines) => `searches:\n  - kind: glider\n${lines.map((line) => `    ${line}\n`).join('')}`;

test.each([
  ['', /line 1: this is no campaign/],
  ['name: a\n\tsearches: []', /line 2: .*[Tt]ab/],
  ['name: a\nname: b', /line 2: .*unique/],
  [`maxCpu: a week\n${entry(['velocity: c/2', 'width: 5'])}`, /line 1: maxCpu: .*length of time/],
  ['searches:\n  - kind: gilder', /line 2: kind: .*one of .*glider/],
  [entry(['velocity: c/2']), /line 2: width: must be given/],
  [entry(['velocity: c/2', 'width: 5', 'symetry: mirror']), /line 5: symetry: no such field/],
  [entry(['velocity: c/2', 'widht: 5']), /line 4: widht: no such field/],
  [entry(['width: 5', 'velocity: { peroid: 3 }']), /line 4: velocity: peroid: no such field/],
  ['name: a\nserches: []', /line 2: serches: no such field/],
  ['{"format":2,"version":{},"audit":{}}', /plan\.yaml is a search's manifest, not a campaign/],
  [entry(['velocity: c/2', 'width: wide']), /line 4: width: .*range such as/],
  [entry(['velocity: c/2', 'width: 9..5']), /line 4: width: "9\.\.5"/],
  [entry(['velocity: c/2', 'width: 5..60']), /line 4: width: .*limit of 48/],
  [entry(['width: 5', 'velocity:', '  - c/2', '  - fast']), /line 6: velocity: "fast" is not a velocity/],
  [entry(['width: 5', 'velocity: [(2,1)c/3]']), /line 4: velocity: .*needs quotes/],
  [entry(['width: 5', 'velocity: [c/2, c/40]']), /line 4: velocity: the period/],
  [entry(['width: 5', 'velocity: (2,1)c/3', 'symmetry: mirror']), /line 5: symmetry: .*sideways/],
  [entry(['width: 5', 'velocity: c/2', 'rule: [knight, B03/S23]']), /line 5: rule: .*B0/],
  [entry(['width: 1..48', 'velocity: { period: 1..32 }']), /line 3: width: .*20,000 searches/],
  ['{\n "searches": [\n  {"kind": "box", "width": 3,\n   "height": 0}\n ]\n}', /line 4: height: /],
])('the file %j is refused with its line and cause', async (text, cause) => {
  await expect(readCampaign(saved(text))).rejects.toThrow(cause);
});

test('a file with one search that is too large launches none of its searches', async () => {
  const knightlife = onNewLedger();
  const path = saved('searches:\n  - { kind: cells, cells: 3 }\n  - { kind: box, width: 9, height: 9 }\n');
  expectRefusal(await knightlife.run('campaign', path), 2, /plan\.yaml, line 3: .*2\^53/);
  expect([await knightlife.json('campaign status'), await knightlife.json('status')]).toEqual([[], []]);
});

test('a file saved on Windows reads the same, and the schema names every field of an entry', async () => {
  const windows = Buffer.from(`\ufeff${CONWAY.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect((await readCampaign(saved(windows))).file).toEqual((await readCampaign(saved(CONWAY))).file);
  const entries = campaignJsonSchema().properties.searches.items.oneOf;
  expect(entries.find(({ properties }) => properties.kind.const === 'glider')).toMatchObject({
    required: ['kind', 'velocity', 'width'],
    properties: { symmetry: {}, rule: {}, maxCpuEach: {} },
    additionalProperties: false,
  });
});

test("the examples are campaigns, and one asks every question of the atlas's frontier", async () => {
  const asked = {};
  for (const name of readdirSync(inCheckout('examples')).filter((name) => name.endsWith('.yaml')))
    asked[name] = specsOfCampaign((await readCampaign(inCheckout(`examples/${name}`))).file).flat();
  const rowOf = ({ rule, forward, sideways, period, symmetry, strip }) =>
    [rule, forward, sideways, period, symmetry, sideways > 0 && strip === 'along'].join();
  const { searches } = JSON.parse(readFileSync(inCheckout('docs/atlas/searches.json'), 'utf8'));
  const proofs = searches.filter(({ spec, nodes }) => spec.kind === 'glider' && nodes > 0);
  expect(proofs.length).toBeGreaterThan(50);
  expect(asked['frontier.yaml'].map(rowOf)).toEqual(
    expect.arrayContaining(proofs.map(({ spec }) => rowOf(spec))),
  );
});

test("the atlas's open searches are a campaign of ten, and the atlas settles none of them", async () => {
  const open = specsOfCampaign((await readCampaign(inCheckout('docs/atlas/open.yaml'))).file).flat();
  expect(open).toHaveLength(10);
  const { searches } = JSON.parse(readFileSync(inCheckout('docs/atlas/searches.json'), 'utf8'));
  const settled = searches.filter(({ verdict }) => verdict === 'none' || verdict === 'found');
  for (const spec of open) expect(settled).not.toContainEqual(expect.objectContaining({ spec }));
});
