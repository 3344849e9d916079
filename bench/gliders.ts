import { deepStrictEqual, match } from 'node:assert/strict';
import { formatVelocity } from '@knightlife/core';
import { comparison, type Figure, measure, measureSearch, sideBySide } from './measure.ts';
import type { BenchOptions } from './options.ts';

/** The known `none` verdicts that take a plain native search more than a second. */
const SEARCHES = [
  [1, 0, 2, 11, 'asymmetric'],
  [1, 0, 2, 12, 'asymmetric'],
  [1, 0, 2, 19, 'mirror'],
  [1, 0, 2, 20, 'mirror'],
  [1, 0, 3, 8, 'asymmetric'],
  [1, 0, 3, 12, 'mirror'],
  [2, 0, 3, 16, 'mirror'],
  [1, 1, 2, 12, 'asymmetric'],
  [2, 1, 4, 8, 'asymmetric'],
  [2, 0, 4, 11, 'glide'],
] as const;

export async function* gliders({ rounds, gliderBaseline }: BenchOptions): AsyncGenerator<Figure> {
  const total = { ours: 0, theirs: 0 };
  for (const [forward, sideways, period, width, symmetry] of SEARCHES) {
    const velocity = formatVelocity({ forward, sideways, period });
    const runOurs = async (): Promise<number> => {
      const run = await measureSearch([
        'glider',
        '--velocity',
        velocity,
        '--width',
        `${width}`,
        '--symmetry',
        symmetry,
      ]);
      deepStrictEqual(JSON.parse(run.stdout).verdict, 'none');
      return run.cpuSeconds;
    };
    const runTheirs = async (): Promise<number> => {
      // The baseline takes a glide search by its half period.
      const part = symmetry === 'glide' ? 2 : 1;
      const run = await measure(
        gliderBaseline!,
        [forward / part, sideways, period / part, width, symmetry].map(String),
      );
      match(run.stdout, /^none/);
      return run.cpuSeconds;
    };
    const [ours, theirs] = await sideBySide(rounds, gliderBaseline ? [runOurs, runTheirs] : [runOurs]);
    total.ours += ours!;
    total.theirs += theirs ?? 0;
    yield [`  ${velocity} width ${width} ${symmetry}`, comparison(ours!, theirs, '--glider-baseline')];
  }
  yield [
    'ten `none` verdicts, CPU',
    comparison(total.ours, gliderBaseline ? total.theirs : undefined, '--glider-baseline'),
  ];
}
