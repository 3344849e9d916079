import type { Api } from '@knightlife/api';
import { connect, type Connection, type Listen, type Need } from '@knightlife/runtime/connect';
import type { SharedFlags } from './arguments/subcommand.ts';
import { tuneV8AfterStartUp } from './v8-flags.ts';

/** The server loads late, with the coordinator, so that a command which needs neither starts quickly. */
export function openConnection(
  { data, server, token, threads }: SharedFlags,
  need: Need,
): Promise<Connection> {
  const listen: Listen = async (...served) =>
    (await import('@knightlife/coordinator/server')).listenLocally(...served);
  tuneV8AfterStartUp();
  return connect({ data, server, token, threads, listen }, need);
}

export async function withApi<Result>(
  flags: SharedFlags,
  need: Need,
  use: (api: Api, connection: Connection) => Promise<Result>,
): Promise<Result> {
  const connection = await openConnection(flags, need);
  try {
    return await use(connection.api, connection);
  } finally {
    await connection.close();
  }
}
