import { InputError } from '@knightlife/core';
import type { Command, Option } from 'commander';
import { flag, type SharedFlags, subcommand } from '../arguments/subcommand.ts';
import { wholeNumber } from '../arguments/values.ts';
import { COORDINATING, tuneV8AfterStartUp } from '../v8-flags.ts';

interface ServiceFlags extends SharedFlags {
  redis?: string;
}

function redisFlag(): Option {
  return flag('--redis <URL>', 'the queue, such as redis://127.0.0.1:6379').env('KNIGHTLIFE_REDIS');
}

async function coordinate(flags: ServiceFlags & { host: string; port: number }): Promise<void> {
  const { data, redis, host, port, token, threads } = flags;
  const { serveCoordinator } = await import('@knightlife/coordinator');
  tuneV8AfterStartUp(redis ? COORDINATING : undefined);
  await serveCoordinator({ data, redis, host, port, token, threads });
}

async function work({ redis, threads, id }: ServiceFlags & { id?: string }): Promise<void> {
  if (!redis) throw new InputError("a worker needs its coordinator's queue: give --redis URL");
  const { serveWorker } = await import('@knightlife/worker');
  tuneV8AfterStartUp();
  await serveWorker({ redis, threads, id });
}

export function addServices(program: Command): void {
  subcommand(program, {
    usage: 'coordinator',
    summary: 'Hold the ledger, hand out work, and serve the API and the dashboard',
    details: 'With --redis it leaves the work to workers; without, it runs the work on its own threads.',
    flags: [
      redisFlag(),
      flag('--host <HOST>', 'the address to listen on; any but loopback needs --token').default('127.0.0.1'),
      flag('--port <PORT>', 'the port to listen on; 0 picks a free one', wholeNumber(0, 65_535)).default(
        7878,
      ),
    ],
    shared: ['data', 'token', 'threads', 'backend'],
    examples: ['coordinator', 'coordinator --redis redis://127.0.0.1:6379'],
  }).action(coordinate);

  subcommand(program, {
    usage: 'worker',
    summary: "Run a coordinator's units on this machine",
    details: 'It needs only the Redis URL, and may join or leave at any time.',
    flags: [redisFlag(), flag('--id <ID>', 'a name for this worker, unique in the cluster')],
    shared: ['threads', 'backend'],
    examples: [
      'worker --redis redis://127.0.0.1:6379',
      'worker --redis redis://127.0.0.1:6379 --threads 4 --id attic-1',
    ],
  }).action(work);
}
