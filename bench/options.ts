import { resolve } from 'node:path';
import { Command, Option } from 'commander';

export interface BenchOptions {
  only?: string[];
  rounds: number;
  boxBaseline?: string;
  gliderBaseline?: string;
  bgolly?: string;
}

export function readOptions(parts: string[]): BenchOptions {
  const path = (text: string): string => resolve(process.env.INIT_CWD ?? '.', text);
  return new Command('npm run bench --')
    .description('Measures knightlife, side by side with any outside programs that are given.')
    .addOption(new Option('--only <part...>', 'run only these parts').choices(parts))
    .addOption(
      new Option('--rounds <n>', 'runs of each contender; the median counts')
        .default(1)
        .argParser((text) => Math.max(1, Number.parseInt(text) || 1)),
    )
    .option('--box-baseline <path>', 'a program run as: PATH WIDTH HEIGHT', path)
    .option('--glider-baseline <path>', 'a program run as: PATH FORWARD SIDEWAYS PERIOD WIDTH SYMMETRY', path)
    .option('--bgolly <path>', "Golly 4's bgolly", path)
    .parse()
    .opts<BenchOptions>();
}
