import { runJson, startCoordinator, startRedis, startWorker } from '../test/support/index.ts';
import { type Figure, measureSearch, sideBySide } from './measure.ts';
import type { BenchOptions } from './options.ts';

/** The coordinator has much to do only in the last: it replays and records every new object. */
const SEARCHES = [
  ['glider', '--velocity', 'c/2', '--width', '15'],
  ['box', '6x5', '--census', 'brief'],
  ['box', '6x5'],
];

async function onTwoWorkers(search: string[]): Promise<number> {
  const { url: redis } = await startRedis();
  const coordinator = await startCoordinator({ redis });
  const workers = await Promise.all([startWorker({ redis }), startWorker({ redis })]);
  const start = performance.now();
  await runJson(['search', ...search, '--audit', '0', '--server', coordinator.url]);
  const seconds = (performance.now() - start) / 1000;
  for (const program of [...workers, coordinator.program]) await program.kill('SIGTERM');
  return seconds;
}

async function* scalingOf(search: string[], rounds: number): AsyncGenerator<Figure> {
  const onThreads = (threads: number) => async (): Promise<number> =>
    (await measureSearch(search, threads)).wallSeconds;
  // Two searches that share nothing but the machine show what its second core can give.
  const twoAtOnce = async (): Promise<number> =>
    Math.max(...(await Promise.all([onThreads(1)(), onThreads(1)()]))) / 2;
  const ways = {
    'two threads': onThreads(2),
    'two workers over Redis': () => onTwoWorkers(search),
    'half of two separate searches at once': twoAtOnce,
  };
  const [one, ...others] = await sideBySide(rounds, [onThreads(1), ...Object.values(ways)]);
  yield [`${search.join(' ')}, wall`, `${one!.toFixed(1)} s on one thread`];
  for (const [index, name] of Object.keys(ways).entries()) {
    const seconds = others[index]!;
    yield [`  ${name}`, `${seconds.toFixed(1)} s: ${(one! / seconds).toFixed(2)} times as fast`];
  }
}

export async function* scaling({ rounds }: BenchOptions): AsyncGenerator<Figure> {
  for (const search of SEARCHES) yield* scalingOf(search, rounds);
}
