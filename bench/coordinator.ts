import { setTimeout as sleep } from 'node:timers/promises';
import { figure } from '@knightlife/core';
import {
  boxSpec,
  isSeedWork,
  type SeedResult,
  seedResult,
  type Task,
  type TaskOutput,
} from '@knightlife/protocol';
import { SILENT_LOG } from '@knightlife/transport';
import { RedisWorkerTransport } from '@knightlife/transport/redis';
import { runTask, startWorker } from '@knightlife/worker';
import { atCleanUp, startCoordinator, startRedis, until } from '../test/support/index.ts';
import { type Figure, median } from './measure.ts';

const WORKERS = 200;
const SPELLS = 4;
const SPELL_MS = 10_000;
const UNIT_SIZE = 2 ** 17;
const SPEC = boxSpec.parse({ kind: 'box', width: 7, height: 7 });

/** Answers every unit at once with one real result, moved to the unit's ranks. Admission is answered for real. */
function simulatedPool(model: SeedResult): { threads: number; run(task: Task): Promise<TaskOutput> } {
  const pieces = JSON.stringify(model).split(/(?<="rank":)\d+/);
  return {
    threads: 1,
    run: async (task) =>
      task.type === 'unit' && isSeedWork(task.work)
        ? { output: pieces.join(String(task.work.unit.start)), milliseconds: 1 }
        : runTask(task),
  };
}

async function gauge(url: string, name: string): Promise<number> {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Number(new RegExp(`^${name} (.*)`, 'm').exec(text)![1]);
}

export async function* coordinator(): AsyncGenerator<Figure> {
  const { output } = runTask({ type: 'unit', work: { spec: SPEC, unit: { start: 0, end: UNIT_SIZE } } });
  const model = seedResult.parse(JSON.parse(output));
  const log = SILENT_LOG;
  const { url: redis } = await startRedis();
  const { api, url } = await startCoordinator({ redis });
  for (let index = 0; index < WORKERS; index++) {
    const transport = await RedisWorkerTransport.connect(redis, log);
    const worker = startWorker({ id: `simulated-${index}`, transport, pool: simulatedPool(model), log });
    atCleanUp(() => worker.stop());
  }
  await until('admission', async () => (await gauge(url, 'knightlife_threads')) === WORKERS);

  const { id } = await api.launch({ spec: SPEC, unitSize: UNIT_SIZE, audit: 0 });
  const latencies: number[] = [];
  const megabytes: string[] = [];
  const start = performance.now();
  const cpuBefore = await gauge(url, 'process_cpu_seconds_total');
  for (let spell = 1; spell <= SPELLS; spell++) {
    while (performance.now() - start < spell * SPELL_MS) {
      const asked = performance.now();
      await (latencies.length % 2 === 0 ? api.search({ id }) : api.patterns({ period: 1 }));
      latencies.push(performance.now() - asked);
      await sleep(200);
    }
    megabytes.push(figure((await gauge(url, 'process_resident_memory_bytes')) / 2 ** 20));
  }
  const { unitsDone } = (await api.pause({ id })).progress;
  const seconds = (performance.now() - start) / 1000;
  const cpuMs = (1000 * ((await gauge(url, 'process_cpu_seconds_total')) - cpuBefore)) / unitsDone;
  yield [
    `coordinator, ${WORKERS} simulated workers`,
    `${figure(unitsDone / seconds)} units a second, ${model.objects.length} objects in each; CPU ${cpuMs.toFixed(2)} ms a unit`,
  ];
  yield [`  its memory every ${SPELL_MS / 1000} s`, `${megabytes.join(', ')} MB`];
  yield [
    '  its API meanwhile',
    `median ${figure(median(latencies))} ms, slowest ${figure(Math.max(...latencies))} ms`,
  ];
}
