// What real searches cost a coordinator, beside what they cost a real worker over Redis.
import { setTimeout as sleep } from 'node:timers/promises';
import type { RouteInput } from '@knightlife/api';
import { figure } from '@knightlife/core';
import { Ledger } from '@knightlife/ledger';
import { reportOf } from '@knightlife/searches/describe';
import { cleanUp, startCoordinator, startRedis, startWorker, until } from '../test/support/index.ts';
import type { Figure } from './measure.ts';
import type { BenchOptions } from './options.ts';
import { cpuSecondsOf, exactSecondsOf, loopSecondsOf, peakMegabytesOf } from './usage.ts';

type Request = RouteInput<'launch'>;

const BOX = { kind: 'box', width: 7, height: 5 } as const;
const PROOF = { kind: 'glider', forward: 1, sideways: 0, period: 3, width: 13 } as const;

/** One worker would get units of 3 s. These are as long as a large cluster's: a minute or more, or a result of 10 MB. */
const SEARCHES: Record<string, Request> = {
  '7x5, brief': { spec: { ...BOX, census: 'brief' }, unitSize: 2 ** 32 },
  'a glider proof': { spec: PROOF, unitSize: 2 ** 31 },
  '7x5, full': { spec: BOX, unitSize: 2 ** 30 },
};

/** Rare heartbeats leave little idling to subtract. */
const PATIENT = { KNIGHTLIFE_PATIENCE: '10' };
const IDLE_MS = 40_000;

export function backendOf({ backend }: BenchOptions): Record<string, string | undefined> {
  return { KNIGHTLIFE_BACKEND: backend, KNIGHTLIFE_CACHE: process.env.KNIGHTLIFE_CACHE };
}

async function* cost(name: string, request: Request, options: BenchOptions): AsyncGenerator<Figure> {
  const { url: redis } = await startRedis();
  const { api, program, data } = await startCoordinator({ redis, env: PATIENT });
  const worker = await startWorker({ redis, env: { ...PATIENT, ...backendOf(options) } });
  await api.launch({ spec: { kind: 'box', width: 4, height: 4 } });
  await program.logged('search done');
  const now = (): [number, number, number, number] => [
    cpuSecondsOf(program),
    loopSecondsOf(program),
    cpuSecondsOf(worker),
    performance.now(),
  ];
  const since = (before: number[]): ReturnType<typeof now> =>
    now().map((value, index) => value - before[index]!) as ReturnType<typeof now>;

  await sleep(IDLE_MS);
  const idleFrom = exactSecondsOf(program);
  await sleep(IDLE_MS);
  const idleShare = (exactSecondsOf(program) - idleFrom) / IDLE_MS;

  const { id } = await api.launch({ ...request, audit: 0, maxCpuSeconds: options.cpuSeconds });
  const from = now();
  while (!program.logs('search paused')[0] && !program.logs('search done')[1]) await sleep(200);
  const [cpu, loop, worked, ms] = since(from);
  const status = await api.search({ id });
  const { done, noun } = reportOf(status).work;
  const [own, onLoop] = [cpu - idleShare * ms, loop - idleShare * ms];
  const { unitsDone } = status.progress;
  yield [
    `coordinator, ${name}`,
    `${worked.toFixed(1)} s of a worker to its ${own.toFixed(2)} s: ${own > 0 ? figure(worked / own) : 'lost in the noise'}; ${onLoop.toFixed(2)} s on its loop, peak ${figure(peakMegabytesOf(program))} MB`,
  ];
  const ledger = Ledger.read(data);
  const sql = 'SELECT sum(length(result)) FROM units WHERE search = ?';
  const bytes = ledger.database.value<number>(sql, ledger.searches.find(status.id).key)!;
  ledger.close();
  yield [
    '',
    `${figure(done)} ${noun}s in ${unitsDone} units of ${figure(bytes / unitsDone)} bytes; idle, ${(1e5 * idleShare).toFixed(2)}% of a core`,
  ];
}

export async function* coordinator(options: BenchOptions): AsyncGenerator<Figure> {
  for (const [name, request] of Object.entries(SEARCHES)) {
    yield* cost(name, request, options);
    await cleanUp();
  }
}

/** The wait depends on where the running units are. Between trials, the huge searches get back to their usual units. */
const SHARING = { trials: 5, betweenMs: 6000 };

/** A small search alone, and then beside 29 that would each take days. */
export async function* sharing(options: BenchOptions): AsyncGenerator<Figure> {
  const { api } = await startCoordinator({ threads: 2, env: backendOf(options) });
  async function small(): Promise<number> {
    const start = performance.now();
    const { id } = await api.launch({ spec: { kind: 'box', width: 6, height: 4 }, fresh: true });
    await until('the small search', async () => (await api.search({ id })).state === 'done');
    return (performance.now() - start) / 1000;
  }
  await small();
  const alone = await small();
  for (let index = 0; index < 29; index++)
    await api.launch({ spec: { kind: 'soup', width: 16, height: 16, count: 1e12, seed: `${index}` } });
  await sleep(45_000);
  const beside: string[] = [];
  for (let trial = 0; trial < SHARING.trials; trial++) {
    beside.push((await small()).toFixed(1));
    await sleep(SHARING.betweenMs);
  }
  yield [
    'box 6x4 on two threads, wall time',
    `${alone.toFixed(1)} s alone; beside 29 huge searches, ${beside.join(', ')} s`,
  ];
}
