import { InputError, parseVelocity, type Velocity } from '@knightlife/core';
import {
  FRONT_LIMITS,
  type FrontStatus,
  frontSpec,
  STRIP_SYMMETRIES,
  type StripSymmetry,
  validate,
} from '@knightlife/protocol';
import type { Command, Option } from 'commander';
import { launchSettings, type SearchFlags, searchFlags, WORK_FLAGS } from '../arguments/search-flags.ts';
import { flag, repeatableFlag, subcommand } from '../arguments/subcommand.ts';
import { oneOf, sweepUpTo, wholeNumber } from '../arguments/values.ts';
import { inForeground, runSearch } from '../follow/foreground.ts';
import { sweep } from '../follow/sweep.ts';
import { note, printResult } from '../terminal/output.ts';
import { verdictLine } from '../views/front-summary.ts';
import { sweepDocument, sweepSummary } from '../views/sweep.ts';

interface StripFlags extends SearchFlags {
  width: number[];
  symmetry?: StripSymmetry;
  maxLength?: number;
  limit?: number;
}

type Quarry = ({ kind: 'glider' } & Velocity) | { kind: 'oscillator'; period: number };

function searchStrips(quarries: Quarry[], flags: StripFlags): Promise<void> {
  const { width: widths, symmetry, rule, maxLength, limit } = flags;
  if (flags.detach && widths.length > 1) {
    throw new InputError('--detach takes one --width: a sweep has to wait for each verdict before the next');
  }
  const allSeries = quarries.map((quarry) =>
    widths.map((width) => validate(frontSpec, { ...quarry, width, symmetry, rule, maxLength, limit })),
  );
  const settings = launchSettings(flags);
  if (quarries.length * widths.length === 1) {
    return runSearch(flags, (api) => api.launch({ spec: allSeries[0]![0]!, ...settings }));
  }
  const onStatus = (status: FrontStatus): void => {
    if (status.state === 'done') note(verdictLine(status));
  };
  return inForeground(flags, async (watcher) => {
    const results = await sweep(watcher, allSeries, settings, onStatus);
    const documents = results.map(sweepDocument);
    printResult(flags, quarries.length > 1 ? documents : documents[0], () => sweepSummary(results, flags));
  });
}

function searchGliders(flags: StripFlags & { velocity: Velocity[] }): Promise<void> {
  return searchStrips(
    flags.velocity.map((velocity) => ({ kind: 'glider', ...velocity })),
    flags,
  );
}

function searchOscillators(flags: StripFlags & { period: number }): Promise<void> {
  return searchStrips([{ kind: 'oscillator', period: flags.period }], flags);
}

function stripFlags(): Option[] {
  const { width, maxLength, limit } = FRONT_LIMITS;
  return [
    flag(
      '--width <W>',
      'columns in the strip; A..B tries each until a find',
      sweepUpTo(width),
    ).makeOptionMandatory(),
    flag('--symmetry <S>', 'asymmetric (the default), mirror or glide', oneOf(STRIP_SYMMETRIES)),
    flag('--max-length <N>', 'look no further than this many rows', wholeNumber(1, maxLength)),
    flag('--limit <N>', 'the first N by length (default: all of the least length)', wholeNumber(1, limit)),
    ...searchFlags(),
  ];
}

const VERDICTS = `The verdict is "found"; "none", which is exhaustive and holds for any length; or "undecided", if a limit cut the search short.`;

export function addFrontSearches(search: Command): void {
  const velocity = repeatableFlag(
    '--velocity <V>',
    'such as (2,1)c/3, c/2 or c/4d; may be repeated',
    parseVelocity,
  );
  subcommand(search, {
    usage: 'glider',
    summary: 'Find a glider of a velocity within a width, or prove that there is none',
    details: VERDICTS,
    flags: [velocity.makeOptionMandatory(), ...stripFlags()],
    shared: [...WORK_FLAGS, 'rule'],
    examples: [
      'search glider --velocity "(2,1)c/3" --width 9',
      'search glider --velocity c/2 --velocity 2c/3 --width 5..13 --symmetry mirror --max-time 10m',
    ],
  }).action(searchGliders);

  const period = flag('--period <P>', 'exactly this period', wholeNumber(1, FRONT_LIMITS.period));
  subcommand(search, {
    usage: 'oscillator',
    summary: 'Find an oscillator of a period within a width, or prove that there is none',
    details: VERDICTS,
    flags: [period.makeOptionMandatory(), ...stripFlags()],
    shared: [...WORK_FLAGS, 'rule'],
    examples: ['search oscillator --period 4 --width 5', 'search oscillator --period 3 --width 3..8'],
  }).action(searchOscillators);
}
