import { resolve } from 'node:path';
import { type Backend, backendNamed } from '@knightlife/kernel';
import { Command, Option } from 'commander';

/** The outside programs, each of which is optional. */
const PEERS = {
  release: 'dist/knightlife.js of version 0.3.0, built in its own checkout',
  qfind: 'qfind 2.4b',
  apgluxe: 'apgluxe 4.2, built for B3/S23 and C1',
  boxBaseline: 'a program run as: PATH WIDTH HEIGHT',
  gliderBaseline: 'a program run as: PATH FORWARD SIDEWAYS PERIOD WIDTH SYMMETRY',
  bgolly: "Golly 4's bgolly",
};

export interface BenchOptions extends Partial<Record<keyof typeof PEERS, string>> {
  only?: string[];
  rounds: number;
  workers: number;
  cpuSeconds: number;
  backend: Backend;
  keep?: string;
}

function pathOf(text: string): string {
  return resolve(process.env.INIT_CWD ?? '.', text);
}

export function readOptions(parts: string[]): BenchOptions {
  const command = new Command('npm run bench --')
    .description('Measures knightlife, side by side with any outside programs that are given.')
    .addOption(new Option('--only <part...>', 'run only these parts').choices(parts))
    .addOption(
      new Option('--rounds <n>', 'runs of each contender; the median counts')
        .default(1)
        .argParser((text) => Math.max(1, Number.parseInt(text) || 1)),
    )
    .option('--workers <n>', 'in the part cluster', (text) => Number.parseInt(text) || 1, 1000)
    .option('--cpu-seconds <n>', "of the worker's, for each search of the part coordinator", Number, 900)
    .option('--keep <dir>', 'a new data folder, for the proofs of the part estimates', pathOf)
    .addOption(
      new Option('--backend <name>', 'of our searches')
        .default('native')
        .env('KNIGHTLIFE_BACKEND')
        .argParser(backendNamed),
    );
  for (const [name, help] of Object.entries(PEERS)) {
    const words = name.split(/(?=[A-Z])/);
    command.addOption(
      new Option(`--${words.join('-').toLowerCase()} <path>`, help)
        .env(`BENCH_${words.join('_').toUpperCase()}`)
        .argParser(pathOf),
    );
  }
  return command.parse().opts<BenchOptions>();
}
