import type { Api } from '@knightlife/protocol';
import type { SharedFlags } from './arguments/subcommand.ts';
import type { Connection, Need } from './runtime/connect.ts';

export type { Connection, Need };

/** The runtime loads late, so that a command which needs no ledger starts quickly. */
export async function openConnection(flags: SharedFlags, need: Need): Promise<Connection> {
  const { connect } = await import('./runtime/connect.ts');
  const { data, server, token, threads } = flags;
  return connect({ data, server, token, threads }, need);
}

export async function withApi<Result>(
  flags: SharedFlags,
  need: Need,
  use: (api: Api, where: Connection['where']) => Promise<Result>,
): Promise<Result> {
  const connection = await openConnection(flags, need);
  try {
    return await use(connection.api, connection.where);
  } finally {
    await connection.close();
  }
}
