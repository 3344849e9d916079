// Gives the atlas's proofs of "none" to the independent checker, cheapest first, and notes how much of each it passed.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { titleOf } from '@knightlife/searches/describe';
import * as z from 'zod';
import { AtlasFolder } from '../../packages/atlas/src/folder.ts';
import { manifestPath } from '../../packages/atlas/src/manifests.ts';
import { type FrontRecord, readSearches, writeSearches } from '../../packages/atlas/src/search-list.ts';
import { inCheckout } from '../checkout.mjs';

/** The checker gets through about this many of the engine's nodes in a CPU-second. */
const NODES_A_SECOND = 500_000;
const WHOLE_SECONDS = 60;

/** A proof's parts are very uneven, so a sample that runs long is dropped for another. */
const SAMPLE = { seconds: 2, mostSeconds: 20, tries: 3 };

const verification = z.object({ passed: z.boolean(), checks: z.array(z.object({ detail: z.string() })) });

/** False if the time ran out. */
function passes(file: string, percent: number, seconds: number): boolean {
  const command = [
    inCheckout('dist/knightlife.js'),
    'verify',
    file,
    '--independent',
    `${percent}`,
    '--threads',
    '1',
    '--json',
  ];
  const { signal, stdout, stderr } = spawnSync(
    'sh',
    ['-c', `ulimit -t ${seconds}; exec "$@"`, 'sh', process.execPath, ...command],
    { encoding: 'utf8' },
  );
  if (signal === 'SIGXCPU' || signal === 'SIGKILL') return false;
  if (!stdout) throw new Error(`${file} could not be verified: ${stderr}`);
  const { passed, checks } = verification.parse(JSON.parse(stdout));
  if (!passed) throw new Error(`${file} is refuted: ${checks.map(({ detail }) => detail).join('; ')}`);
  return true;
}

function percentPassed(file: string, { nodes }: FrontRecord): number {
  if (nodes <= WHOLE_SECONDS * NODES_A_SECOND && passes(file, 100, WHOLE_SECONDS)) return 100;
  const percent = Math.min(5, Number(((100 * SAMPLE.seconds * NODES_A_SECOND) / nodes).toPrecision(1)));
  for (let tries = 0; tries < SAMPLE.tries; tries++)
    if (passes(file, percent, SAMPLE.mostSeconds)) return percent;
  return 0;
}

export function checkProofs(root: string): void {
  const folder = new AtlasFolder(root);
  const unchecked = readSearches(folder)
    .filter((record) => 'verdict' in record)
    .filter((record) => folder.has(manifestPath(record)) && !record.independentPercent)
    .sort((a, b) => a.nodes - b.nodes);
  for (const record of unchecked) {
    const independentPercent = percentPassed(join(root, manifestPath(record)), record);
    console.log(
      `${titleOf(record.spec)}: ${independentPercent > 0 ? `${independentPercent}% passed` : 'no sample ended in time'}`,
    );
    if (independentPercent === 0) continue;
    const checked = {
      independentPercent,
      ...(independentPercent === 100 && { assurance: 'independent' as const }),
    };
    writeSearches(
      folder,
      readSearches(folder).map((other) => (other.id === record.id ? { ...other, ...checked } : other)),
    );
  }
}
