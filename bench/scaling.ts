import { runJson, startCoordinator, startRedis, startWorker } from '../test/support/index.ts';
import { type Figure, measureSearch, sideBySide } from './measure.ts';
import type { BenchOptions } from './options.ts';

/** The coordinator has little to do in the first, and much in the second: it replays every new object. */
const SEARCHES = [
  ['glider', '--velocity', 'c/2', '--width', '15'],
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
  const [one, ...others] = await sideBySide(rounds, [onThreads(1), onThreads(2), () => onTwoWorkers(search)]);
  for (const [index, name] of ['two threads', 'two workers over Redis'].entries()) {
    const seconds = others[index]!;
    yield [
      `${search[0]} search, ${name}, wall`,
      `${seconds.toFixed(1)} s against ${one!.toFixed(1)} s on one thread: ${(one! / seconds).toFixed(2)} times as fast`,
    ];
  }
}

export async function* scaling({ rounds }: BenchOptions): AsyncGenerator<Figure> {
  for (const search of SEARCHES) yield* scalingOf(search, rounds);
}
