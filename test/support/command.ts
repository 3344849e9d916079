import { inCheckout } from '../../scripts/checkout.mjs';
import { type Outcome, Program, type ProgramOptions } from './program.ts';
import { tempFolder } from './temp-folder.ts';

export const COMMAND = inCheckout('dist/knightlife.js');

/** Where a machine names extra certificates, Node parses them all at each start. */
export const NO_EXTRA_CERTIFICATES = { NODE_EXTRA_CA_CERTS: undefined };

/** Starts the built command. Unless told otherwise it gets an empty data folder of its own. */
export function startCommand(args: string[], options: ProgramOptions = {}): Program {
  const env = { ...NO_EXTRA_CERTIFICATES, KNIGHTLIFE_DATA: tempFolder(), ...options.env };
  return new Program(process.execPath, [COMMAND, ...args], { ...options, env });
}

export function runCommand(args: string[], options?: ProgramOptions): Promise<Outcome> {
  return startCommand(args, options).ended;
}

/** Runs the command with `--json`; it has to succeed. */
export async function runJson(args: string[], options?: ProgramOptions) {
  const { stdout, stderr, status } = await runCommand([...args, '--json'], options);
  if (status !== 0) throw new Error(`knightlife ${args.join(' ')} ended with ${status}\n${stderr}`);
  return JSON.parse(stdout);
}
