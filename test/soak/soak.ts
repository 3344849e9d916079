import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster } from '../support/cluster.ts';
import { runJson } from '../support/command.ts';
import { localOutcome } from '../support/outcome.ts';
import { FAULTS, type Scene } from './faults.ts';

export interface SoakOptions {
  seed: string;
  faults: number;
  /** The arguments of each search. They run side by side, and one that ends is checked and launched afresh. */
  searches: string[][];
  say: (line: string) => void;
}

const LONGEST_CALM_MS = 2000;
const LONGEST_FINISH_MS = 600_000;

function seededDraw(seed: string): Scene['draw'] {
  let draws = 0;
  return (bound) => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() % bound;
}

async function setScene(seed: string): Promise<Scene> {
  const cluster = await Cluster.start();
  let ids = 0;
  const newId = (role: string) => `${role}-${++ids}`;
  const workers = new Map();
  for (const id of [newId('honest'), newId('honest')]) workers.set(id, await cluster.addWorker(id));
  return { cluster, workers, draw: seededDraw(seed), newId };
}

/** Throws at the first result that differs from a local run's. Gives the number of results that were exact. */
export async function soak({ seed, faults, searches, say }: SoakOptions): Promise<number> {
  const scene = await setScene(seed);
  const { cluster, workers, draw } = scene;
  // Only an audit of every unit is sure to catch a worker that falsifies a few.
  const launch = (search: string[]) => cluster.launch([...search, '--audit', '100']);
  const trials = [];
  for (const search of searches) trials.push({ search, expected: await localOutcome(search) });
  for (const { search } of trials) await launch(search);

  let exact = 0;
  const check = async ({ search, expected }) => {
    await cluster.ended(expected.id, LONGEST_FINISH_MS);
    assert.deepEqual(await cluster.outcome(expected.id), expected);
    await runJson(['verify', expected.id, ...cluster.server]);
    exact++;
    say(`exact and verified: ${search.join(' ')}`);
  };

  const kinds = Object.entries(FAULTS);
  for (let number = 1; number <= faults; number++) {
    await sleep(draw(LONGEST_CALM_MS));
    for (const trial of trials) {
      if ((await cluster.api.search({ id: trial.expected.id })).state === 'running') continue;
      await check(trial);
      await launch(trial.search);
    }
    const [name, inject] = kinds[draw(kinds.length)];
    say(`fault ${number} of ${faults}: ${name}`);
    await inject(scene);
    for (const [id, worker] of workers) assert(worker.isRunning, `${id} ended by itself:\n${worker.stderr}`);
  }
  for (const trial of trials) await check(trial);
  return exact;
}
