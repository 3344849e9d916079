import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { wholeNumber } from '../../apps/cli/src/arguments/values.ts';
import { cleanUp } from '../support/clean-up.ts';
import { GLIDER, LARGE_BOX, NO_GLIDER } from '../support/searches.ts';
import { soak } from './soak.ts';

/** In small units, some two thousand each, so that they meet many faults and end at about the same time. */
const SEARCHES = [
  { search: LARGE_BOX, unitSize: 10_000 },
  { search: GLIDER, unitSize: 12 },
  { search: NO_GLIDER, unitSize: 60 },
];

const { seed, faults, minutes } = new Command('npm run soak --')
  .description(
    'Inject faults at random into a cluster on loopback, and hold its results to those of local runs',
  )
  .option('--seed <TEXT>', 'chooses the faults; by default, a new one', String(randomInt(1e9)))
  .option('--faults <N>', 'how many to inject', wholeNumber(1), 100)
  .option('--minutes <N>', 'fail if it is not over by then', wholeNumber(1, 10_000), 30)
  .parse()
  .opts();

const say = (line: string) => console.log(`${process.uptime().toFixed(0).padStart(5)} s  ${line}`);
const failure = (message: string) => () => Promise.reject(new Error(message));

say(`seed ${seed}`);
try {
  await Promise.race([
    soak({ seed, faults, searches: SEARCHES, say }),
    sleep(minutes * 60_000).then(failure(`not over within ${minutes} minutes`)),
    ...['SIGINT', 'SIGTERM'].map((signal) => once(process, signal).then(failure('interrupted'))),
  ]);
  say(`passed: ${faults} faults, and every result exact`);
} catch (error) {
  console.error(error);
  say(`FAILED; the same faults again: npm run soak -- --seed ${seed}`);
  process.exitCode = 1;
}
await cleanUp();
process.exit();
