import type { WorkerStatus } from '@knightlife/protocol';
import type { Command } from 'commander';
import { flag, LEDGER_FLAGS, type SharedFlags, subcommand } from '../arguments/subcommand.ts';
import { withApi } from '../connection.ts';
import { printResult } from '../terminal/output.ts';
import { sections } from '../views/layout.ts';
import { checkTable, workerTable } from '../views/workers.ts';

function workerList(workers: readonly WorkerStatus[]): string {
  return workers.length > 0
    ? sections(workerTable(workers), checkTable(workers))
    : 'No worker has connected yet.';
}

async function showWorkers(flags: SharedFlags & { pardon?: string }): Promise<void> {
  const id = flags.pardon;
  if (id === undefined)
    return printResult(flags, await withApi(flags, 'read', (api) => api.workers({})), workerList);
  const worker = await withApi(flags, 'write', (api) => api.pardon({ id }));
  printResult(flags, worker, () => `${worker.id} is now ${worker.standing}.`);
}

export function addWorkers(program: Command): void {
  subcommand(program, {
    usage: 'workers',
    summary: 'List the workers, and how they have done in each kind of check',
    flags: [flag('--pardon <ID>', 'let a quarantined worker try admission again')],
    shared: LEDGER_FLAGS,
    examples: ['workers --server http://127.0.0.1:7878', 'workers --pardon attic-1'],
  }).action(showWorkers);
}
