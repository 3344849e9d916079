import { runJson, startCoordinator, startRedis, startWorker } from '../test/support/index.ts';
import { type Figure, measureSearch, sideBySide } from './measure.ts';
import type { BenchOptions } from './options.ts';

const SEARCH = ['box', '7x4'];

async function onTwoWorkers(): Promise<number> {
  const { url: redis } = await startRedis();
  const coordinator = await startCoordinator({ redis });
  const workers = await Promise.all([startWorker({ redis }), startWorker({ redis })]);
  const start = performance.now();
  await runJson(['search', ...SEARCH, '--audit', '0', '--server', coordinator.url]);
  const seconds = (performance.now() - start) / 1000;
  for (const program of [...workers, coordinator.program]) await program.kill('SIGTERM');
  return seconds;
}

export async function* scaling({ rounds }: BenchOptions): AsyncGenerator<Figure> {
  const onThreads = (threads: number) => async (): Promise<number> =>
    (await measureSearch(SEARCH, threads)).wallSeconds;
  const [one, ...others] = await sideBySide(rounds, [onThreads(1), onThreads(2), onTwoWorkers]);
  for (const [index, name] of ['two threads', 'two workers over Redis'].entries()) {
    const seconds = others[index]!;
    yield [
      `${SEARCH.join(' ')}, ${name}, wall`,
      `${seconds.toFixed(1)} s against ${one!.toFixed(1)} s on one thread: ${(one! / seconds).toFixed(2)} times as fast`,
    ];
  }
}
