import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AtlasFolder } from '../packages/atlas/src/folder.ts';
import { MANIFEST_BYTES } from '../packages/atlas/src/manifests.ts';
import { mergeLedger } from '../packages/atlas/src/merge.ts';
import { searchCommand } from '../packages/searches/src/search-command.ts';
import { mergeSearches, writeSearches } from '../packages/atlas/src/search-list.ts';
import { readContents } from '../scripts/atlas/contents.ts';
import { fatesOf } from '../scripts/atlas/holdouts.ts';
import { CONWAY_GLIDER, expectRefusal, GOSPER_GUN, onNewLedger } from './cli.fixture.ts';
import { inProcessCluster } from './support/in-process.ts';
import { COMMAND, tempFolder, until } from './support/index.ts';

const KNIGHT = 'R2,C0,S2-3,B3,N@54422A';
const box = (width: number, height: number, more = {}) => ({ kind: 'box', width, height, ...more });
const strip = (width: number) => ({ kind: 'glider', forward: 1, period: 1, symmetry: 'mirror', width });

async function ledgerWith(...specs: object[]) {
  const cluster = inProcessCluster();
  cluster.addWorker('only');
  for (const spec of specs) await cluster.finish({ spec });
  return cluster.api;
}

async function merge(root: string, api, rule = KNIGHT) {
  const folder = new AtlasFolder(root);
  await mergeLedger(folder, api, rule);
  return { written: folder.written, removed: folder.removed };
}

/** Pastes a command into a shell, on an empty ledger. */
function paste(command: string) {
  const script = `knightlife() { "$NODE" "$COMMAND" "$@" --data "$DATA" --threads 1 --json; }; ${command}`;
  const env = { NODE: process.execPath, COMMAND, DATA: tempFolder() };
  return JSON.parse(execFileSync('/bin/sh', ['-c', script], { env, encoding: 'utf8', stdio: 'pipe' }));
}

test('the command writes an atlas, and a second run changes nothing', async () => {
  const [ledger, root] = [onNewLedger(), join(tempFolder(), 'new')];
  const { id } = await ledger.json('search box 3x4');
  expect((await ledger.json('atlas', root)).written.sort()).toEqual([
    'longest/4x3.rle',
    'longest/4x3.svg',
    `manifests/box-${id}.json`,
    'oscillators/p1.rle',
    'oscillators/p1.svg',
    'searches.json',
  ]);
  expect(readFileSync(join(root, 'longest/4x3.rle'), 'utf8')).toContain(
    `#C lifespan: 9\n#C standing: proved\n#C search: ${id}\n#C command: knightlife search box 4x3\n`,
  );
  expect((await ledger.run('atlas', root)).stdout).toMatch(/nothing to add/);
  expectRefusal(await ledger.run('atlas --rule B3/S23', root), 2, /an atlas of Knight Life, not of B3\/S23/);
  writeFileSync(join(root, 'oscillators/mine.rle'), CONWAY_GLIDER);
  expectRefusal(await ledger.run('atlas', root), 2, /mine\.rle: this is not a file that/);
});

test('a hunt is listed with its glider, and the atlas can still be imported', async () => {
  const root = tempFolder();
  await merge(
    root,
    await ledgerWith({ kind: 'hunt', forward: 1, sideways: 1, period: 4, rule: 'B3/S23' }),
    'B3/S23',
  );
  const { hunts, gliders } = readContents(root);
  expect(hunts).toMatchObject([{ state: 'done', gliders: 1, id: gliders[0].facts.search }]);
  expect(gliders[0].facts.command).toContain('search hunt');
  expect(await onNewLedger().json('import', root)).toMatchObject([{ code: gliders[0].facts.code }]);
});

test('ledgers merge in either order, and the better result stays', async () => {
  const weak = await ledgerWith(box(4, 4, { maxGenerations: 10 }), strip(18));
  const strong = await ledgerWith(box(4, 4), strip(20), strip(22));
  const [rising, falling] = [tempFolder(), tempFolder()];
  await merge(rising, weak);
  expect(readContents(rising).longest).toMatchObject([{ facts: { standing: 'best known' } }]);
  expect((await merge(rising, strong)).removed).toEqual([expect.stringMatching(/^manifests\/glider-/)]);
  await merge(falling, strong);
  await merge(falling, weak);
  for (const root of [rising, falling]) {
    const { folder, gliders, oscillators, longest, frontSearches } = readContents(root);
    expect(longest).toMatchObject([{ facts: { lifespan: 28, standing: 'proved' } }]);
    expect(gliders).toMatchObject([{ path: 'gliders/1-0c1.rle' }]);
    expect(oscillators.map(({ facts }) => facts.period)).toEqual([1, 2, 4, 6]);
    expect(frontSearches.map(({ verdict }) => verdict)).toEqual(['none', 'none', 'found']);
    expect(folder.list('manifests')).toHaveLength(3);
    expect(folder.list('manifests')).toContain(`manifests/glider-${frontSearches[1].id}.json`);
    for (const api of [weak, strong, await ledgerWith()]) {
      expect(await merge(root, api)).toEqual({ written: [], removed: [] });
    }
  }
});

test('a smaller object takes the place of a larger one, and a gun is counted and kept', async () => {
  const [root, rule] = [tempFolder(), 'B3/S23'];
  const listed = (...seeds: string[]) => ledgerWith({ kind: 'file', rule, seeds, maxGenerations: 500 });
  const toad = await listed('b3o$3o!', GOSPER_GUN);
  for (const api of [toad, await listed('3o!'), toad]) await merge(root, api, rule);
  const { oscillators, growth, seedSearches } = readContents(root);
  expect(oscillators).toMatchObject([{ facts: { code: 'xp2_7' } }]);
  expect(paste(oscillators[0].facts.command).smallest).toMatchObject([{ code: 'xp2_7' }]);
  expect(seedSearches.map(({ guns }) => guns)).toEqual([0, 1]);
  expect(growth).toMatchObject([{ path: 'growth/gun-p30.rle', facts: { emits: 'xq4_153' } }]);
  expect(growth[0].cells).toHaveLength(36);
});

test('a search that finds a glider takes the credit from a collision that was given it', async () => {
  const rule = 'B3/S23';
  const collision = await ledgerWith({ kind: 'collide', a: 'xq4_153', b: 'xs4_33', rule });
  const finder = await ledgerWith({ kind: 'file', rule, seeds: [CONWAY_GLIDER] });
  const root = tempFolder();
  const commands = [];
  for (const api of [collision, finder, collision]) {
    await merge(root, api, rule);
    commands.push(/search \w+/.exec(readContents(root).gliders[0].facts.command)[0]);
  }
  expect(commands).toEqual(['search collide', 'search file', 'search file']);
});

test('a manifest is exported once, again if it is lost, and not while it is known to be too large', async () => {
  const [root, api] = [tempFolder(), await ledgerWith(strip(20))];
  let exports = 0;
  const counting = { ...api, manifest: (input) => (exports++, api.manifest(input)) };
  await merge(root, counting);
  await merge(root, counting);
  expect(exports).toBe(1);
  const { folder, frontSearches } = readContents(root);
  const manifests = folder.list('manifests');
  folder.remove(manifests[0]);
  expect((await merge(root, counting)).written).toEqual(manifests);
  writeSearches(folder, [{ ...frontSearches[0], manifestBytes: MANIFEST_BYTES.each + 1 }]);
  expect((await merge(root, counting)).removed).toEqual(manifests);
  expect(exports).toBe(2);
});

test('a search whose manifest was too large gets one from a run in fewer units', async () => {
  const root = tempFolder();
  const [many, few] = [inProcessCluster(), inProcessCluster()];
  for (const cluster of [many, few]) cluster.addWorker('only');
  await many.finish({ spec: strip(20), unitSize: 20 });
  await few.finish({ spec: strip(20), unitSize: 1e10 });
  const manifestsAfter = async ({ api }) => {
    await merge(root, api);
    return new AtlasFolder(root).list('manifests');
  };
  await manifestsAfter(many);
  const { folder, frontSearches } = readContents(root);
  writeSearches(folder, [{ ...frontSearches[0], manifestBytes: MANIFEST_BYTES.each + 1 }]);
  await merge(root, await ledgerWith());
  expect(await manifestsAfter(many)).toEqual([]);
  expect(await manifestsAfter(few)).toHaveLength(1);
});

test('a narrower proof keeps its manifest only while the widest is too large', async () => {
  const root = tempFolder();
  await merge(root, await ledgerWith(strip(18)));
  const narrow = new AtlasFolder(root).list('manifests');
  const api = await ledgerWith(strip(20));
  const padded = async (input) => ({
    ...(await api.manifest(input)),
    name: randomBytes(MANIFEST_BYTES.each).toString('hex'),
  });
  await merge(root, { ...api, manifest: padded });
  expect(new AtlasFolder(root).list('manifests')).toEqual(narrow);

  const other = tempFolder();
  await merge(other, await ledgerWith(strip(18)));
  expect((await merge(other, api)).removed).toEqual(narrow);
});

test('a large manifest is gzipped, and is verified and imported as it is', async () => {
  const [root, cluster] = [tempFolder(), inProcessCluster()];
  cluster.addWorker('only');
  const { id } = await cluster.finish({ spec: { ...strip(20), symmetry: 'asymmetric' }, unitSize: 100 });
  await merge(root, cluster.api);
  const path = `manifests/glider-${id}.json.gz`;
  expect(new AtlasFolder(root).list('manifests')).toEqual([path]);
  expect(await merge(root, cluster.api)).toEqual({ written: [], removed: [] });
  const ledger = onNewLedger();
  expect(await ledger.json('verify --rerun 100', join(root, path))).toMatchObject({ passed: true });
  await ledger.json('import', join(root, 'manifests'));
  expect(await ledger.json('frontier')).toMatchObject([{ widestNone: 20 }]);
});

test('a symmetric box has a record of its own', async () => {
  const root = tempFolder();
  await merge(root, await ledgerWith(box(4, 4), box(4, 4, { symmetry: 'D4_+4' })));
  const { longest } = readContents(root);
  expect(longest.map(({ path }) => path)).toEqual(['longest/4x4.rle', 'longest/4x4_D4_+4.rle']);
  expect(paste(longest[1].facts.command).longest.lifespan).toBe(longest[1].facts.lifespan);
});

test('a holdout counts once, by the retry that took it furthest', async () => {
  const [root, rule, cluster] = [tempFolder(), 'B3/S23', inProcessCluster()];
  cluster.addWorker('only');
  // The B-heptomino settles at generation 148, and the R-pentomino passes 150 cells long before it does.
  const seeds = ['ob2o$3o$bo!', 'b2o$2o$bo!', '3o!'];
  const { id } = await cluster.finish({ spec: { kind: 'file', rule, seeds, maxGenerations: 10 } });
  const fates = async () => (await merge(root, cluster.api, rule), fatesOf(readContents(root)));
  const retry = async (of, limits) => {
    const { id } = await cluster.api.retryHoldouts({ id: of, ...limits });
    await until('the retry', async () => (await cluster.api.search({ id })).state === 'done');
    return id;
  };
  expect(await fates()).toEqual({ settled: 0, recognised: 0, growing: new Map(), undecided: 2 });
  const second = await retry(id, { maxGenerations: 2000, maxPopulation: 150 });
  expect(await fates()).toEqual({ settled: 1, recognised: 0, growing: new Map([[150, 1]]), undecided: 0 });
  await retry(second, { maxPopulation: 1000 });
  expect(await fates()).toEqual({ settled: 2, recognised: 0, growing: new Map(), undecided: 0 });
});

test('the more complete search stays, and two that are done must agree', () => {
  const search = (state: string, nodes: number, verdict = 'undecided') => ({
    id: 'a',
    spec: { kind: 'glider' },
    state,
    nodes,
    verdict,
  });
  const rising = [search('paused', 5), search('running', 9), search('done', 7, 'none')];
  for (const [less, more] of [rising.slice(0, 2), rising.slice(1)]) {
    expect([mergeSearches([less], [more]), mergeSearches([more], [less])]).toEqual([[more], [more]]);
  }
  expect(() => mergeSearches([rising[2]], [search('done', 7, 'found')])).toThrow(
    /none in the atlas but verdict found/,
  );
});

test('of two equal results, the one that recognises more puffers stays', () => {
  const same = { id: 'a', spec: { kind: 'collide' }, state: 'done', residue: '0', guns: 0 };
  const [less, more] = [0, 1].map((puffers) => ({ ...same, puffers }));
  expect([mergeSearches([less], [more]), mergeSearches([more], [less])]).toEqual([[more], [more]]);
});

test.each([
  [box(4, 4, { symmetry: 'D4_+4', maxPopulation: 500 }), 'box 4x4 --symmetry D4_+4 --max-population 500'],
  [
    { kind: 'soup', width: 5, height: 4, count: 9, seed: "it's $HOME", density: 0.3 },
    `soup 5x4 --count 9 --seed 'it'\\''s $HOME' --density 0.3`,
  ],
  [{ kind: 'cells', cells: 3, rule: 'B36/S23/NK' }, 'cells 3 --rule B36/S23/NK'],
  [{ kind: 'collide', a: 'xq4_153', b: 'xs4_33', rule: 'B3/S23' }, 'collide xq4_153 xs4_33 --rule B3/S23'],
  [{ kind: 'pair', a: 'xp2_1aw1', b: 'xs4_4h4' }, 'pair xp2_1aw1 xs4_4h4'],
  [
    { kind: 'mutate', objects: 'xs4_4h4,xp2_1aw1', count: 9, symmetry: 'C2_2' },
    'mutate xp2_1aw1,xs4_4h4 --count 9 --symmetry C2_2',
  ],
  [
    { ...strip(8), maxLength: 30 },
    "glider --velocity '(1,0)c/1' --width 8 --symmetry mirror --max-length 30",
  ],
  [{ kind: 'oscillator', period: 2, width: 3, limit: 2 }, 'oscillator --period 2 --width 3 --limit 2'],
])(
  'the command for search %# leaves out the defaults, and launches that very search',
  async (asked, words) => {
    const { id, spec } = await inProcessCluster().api.launch({ spec: asked });
    expect(searchCommand(spec)).toBe(`knightlife search ${words}`);
    expect(paste(searchCommand(spec)).id).toBe(id);
  },
);

test('an eater is kept with the command that finds it again', async () => {
  const spec = {
    kind: 'catalysts',
    pattern: 'bo$2bo$3o!',
    catalysts: 'xs7_178c',
    maxCatalysts: 1,
    recovery: 5,
    rule: 'B3/S23',
  };
  const root = tempFolder();
  await merge(root, await ledgerWith(spec), 'B3/S23');
  const { reactions, rangeSearches } = readContents(root);
  expect(reactions).toMatchObject([{ path: 'reactions/eater_1-1c4.rle', facts: { recovery: 4 } }]);
  expect(paste(reactions[0].facts.command).id).toBe(rangeSearches[0].id);
});
