import type { SearchStatus } from '@knightlife/api';
import type { Connection } from '@knightlife/runtime/connect';
import type { SharedFlags } from '../arguments/subcommand.ts';
import { warning } from '../terminal/output.ts';
import { commandLine } from '../views/command-line.ts';

/** For what is `running` by the ledger, which this command has had to read for itself. */
export function unattendedWarning(
  { silentPid }: Pick<Connection, 'silentPid'>,
  what: string,
  resume: string,
): string {
  return warning(
    silentPid === undefined
      ? `no coordinator is running, so this ${what} is standing still. To go on: ${resume}`
      : `process ${silentPid} is running this ${what}, but is too busy to answer, or frozen; this is what its ledger holds`,
  );
}

/** A warning if the search is `running` and yet nothing works on it; otherwise null. */
export async function stillnessWarning(
  { id, state, progress }: SearchStatus,
  { api, where, silentPid }: Pick<Connection, 'api' | 'where' | 'silentPid'>,
  flags: SharedFlags,
): Promise<string | null> {
  if (state !== 'running' || where === 'here') return null;
  if (where === 'ledger')
    return unattendedWarning({ silentPid }, 'search', commandLine(flags, `resume ${id}`));
  if (progress.workers > 0) return null;
  const { transport, redisUnreachable } = await api.about({});
  if (redisUnreachable) return warning('Redis is unreachable, so this search is waiting for it');
  if (transport !== 'redis') return null;
  return warning(`no worker is connected. Start one: ${commandLine({}, 'worker --redis URL')}`);
}
