import type { Command } from 'commander';
import { flag, LEDGER_FLAGS, type SharedFlags, subcommand } from '../arguments/subcommand.ts';
import { withApi } from '../connection.ts';
import { saveFile } from '../files/bytes.ts';
import { print } from '../terminal/output.ts';

async function exportManifest(id: string, flags: SharedFlags & { out?: string }): Promise<void> {
  const manifest = await withApi(flags, 'read', (api) => api.manifest({ id }));
  const text = `${JSON.stringify(manifest)}\n`;
  if (flags.out === undefined || flags.out === '-') return print(text);
  await saveFile(flags.out, text);
  if (flags.json) print(JSON.stringify({ id: manifest.id, file: flags.out }));
}

export function addExport(program: Command): void {
  subcommand(program, {
    usage: 'export <ID>',
    summary: "Write a search's manifest, for anyone to verify",
    flags: [flag('--out <FILE>', 'write it here instead of to standard output')],
    shared: LEDGER_FLAGS,
    examples: ['export 3fa4 --out 6x6.json'],
  }).action(exportManifest);
}
