import { setTimeout as sleep } from 'node:timers/promises';
import { httpApi, httpListener } from '@knightlife/api';
import { InputError } from '@knightlife/core';
import { UnreachableError } from '@knightlife/protocol';
import type { Connection, ConnectOptions, Need } from './connection.ts';
import { dataFolder, type Holder, readHolder } from './data-folder.ts';

const GREETING_MS = 3500;

function connectionTo(server: string, token: string | undefined): Connection {
  return {
    api: httpApi(server, { token }),
    where: 'server',
    listen: httpListener(server, token),
    close: async () => {},
  };
}

async function connectServer(server: string, token: string | undefined): Promise<Connection> {
  const url = URL.canParse(server) ? new URL(server) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new InputError('the server URL is malformed; write it as http://host:port, with no token in it');
  }
  await httpApi(server, { token, timeoutMs: GREETING_MS }).about({});
  return connectionTo(server, token);
}

/** After a crash the address may be anybody's, so the answer must come from the very run that wrote it. */
async function greet({ url, run }: Holder): Promise<'answered' | 'silent' | 'gone'> {
  const signal = AbortSignal.timeout(GREETING_MS);
  try {
    const response = await fetch(`${url}/healthz`, { signal });
    return ((await response.json()) as { run?: unknown }).run === run ? 'answered' : 'gone';
  } catch {
    return signal.aborted ? 'silent' : 'gone';
  }
}

/** Gives the API of `--server`, else of whoever holds the data folder, else of the ledger itself. */
export async function connect(options: ConnectOptions, need: Need): Promise<Connection> {
  if (options.server) return connectServer(options.server, options.token);
  const folder = dataFolder(options.data);
  // The holder may be starting or stopping: between those it has the lock but no address.
  for (const deadline = Date.now() + 4000; Date.now() < deadline; await sleep(100)) {
    const holder = readHolder(folder);
    const greeting = holder && (await greet(holder));
    if (holder && greeting === 'answered') {
      if (holder.isLasting || need === 'read' || need === 'write') {
        return connectionTo(holder.url, holder.token);
      }
      throw new Error(
        `another search (process ${holder.pid}) is using ${folder}; wait for it, choose another data folder, or start "knightlife coordinator" to run several at once`,
      );
    }
    if (need === 'detach') {
      throw new InputError(
        '--detach needs a running coordinator: start "knightlife coordinator", or name one with --server',
      );
    }
    const { connectLedger } = await import('./connect-ledger.ts');
    const connection = await connectLedger(folder, need, options);
    if (connection) return { ...connection, silentPid: greeting === 'silent' ? holder!.pid : undefined };
  }
  throw new UnreachableError(
    `another process holds the ledger in ${folder} and does not answer; stop it, or connect to it by its URL`,
  );
}
