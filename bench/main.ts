import { mkdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolveBackend } from '@knightlife/kernel';
import { inCheckout } from '../scripts/checkout.mjs';
import { cleanUp } from '../test/support/index.ts';
import { blocking } from './blocking.ts';
import { box, flatness } from './box.ts';
import { catalogue } from './catalogue.ts';
import { checker } from './checker.ts';
import { cluster } from './cluster.ts';
import { coordinator, sharing } from './coordinator.ts';
import { file } from './file.ts';
import { estimates, seedEstimates } from './estimates.ts';
import { gliders } from './gliders.ts';
import { halves } from './halves.ts';
import { hunt } from './hunt.ts';
import { kernels } from './kernels.ts';
import type { Figure } from './measure.ts';
import { type BenchOptions, readOptions } from './options.ts';
import { proofs, qfind } from './proofs.ts';
import { scaling } from './scaling.ts';
import { conway, golly, highlife, soups } from './soups.ts';
import { start } from './start.ts';

type Part = (options: BenchOptions) => AsyncGenerator<Figure>;

const USUAL: Record<string, Part> = {
  start,
  box,
  gliders,
  qfind,
  proofs,
  soups,
  conway,
  highlife,
  file,
  scaling,
};
const ON_REQUEST: Record<string, Part> = {
  hunt,
  halves,
  kernels,
  golly,
  flatness,
  catalogue,
  coordinator,
  cluster,
  sharing,
  blocking,
  checker,
  estimates,
  'seed-estimates': seedEstimates,
};
const parts = { ...USUAL, ...ON_REQUEST };

const options = readOptions(Object.keys(parts));
process.env.KNIGHTLIFE_BACKEND = options.backend;
process.env.KNIGHTLIFE_CACHE = inCheckout('.cache');
mkdirSync(inCheckout('.cache/kernels'), { recursive: true, mode: 0o700 });
const { name: backend } = resolveBackend(options.backend);
console.log(
  `${cpus().length} cores, ${cpus()[0]?.model}, Node ${process.version}, back end ${backend}; CPU time`,
);
for (const name of options.only ?? Object.keys(USUAL)) {
  try {
    for await (const [what, value] of parts[name]!(options)) console.log(`${what.padEnd(46)}${value}`);
  } finally {
    await cleanUp();
  }
}
if (!options.only) console.log(`Longer parts, on request: --only ${Object.keys(ON_REQUEST).join(' ')}`);
