import { DEFAULT_AUDIT_PERCENT, HIGHEST_PRIORITY, type LaunchRequest } from '@knightlife/api';
import { DEFAULT_LIMITS, HIGHEST_LIMITS, type Limits } from '@knightlife/core';
import type { Option } from 'commander';
import { flag, LEDGER_FLAGS, type SharedFlags } from './subcommand.ts';
import { percent, seconds, signedNumber, wholeNumber } from './values.ts';

export interface ForegroundFlags extends SharedFlags {
  detach?: boolean;
}

export interface SearchFlags extends ForegroundFlags {
  name?: string;
  audit?: number;
  unitSize?: number;
  maxTime?: number;
  maxCpu?: number;
  untilPeriod?: number[];
  priority?: number;
  fresh?: boolean;
}

export const WORK_FLAGS = [...LEDGER_FLAGS, 'threads', 'backend'] as const;

export function detachFlag(): Option {
  return flag('--detach', 'leave it to a running coordinator, and print the status at once');
}

export function maxTimeFlag(): Option {
  return flag('--max-time <TIME>', 'pause after this long, such as 30s, 10m or 2h', seconds);
}

export function maxCpuFlag(): Option {
  return flag('--max-cpu <TIME>', 'pause after this much more work, summed over all threads', seconds);
}

export function untilPeriodFlag(): Option {
  const read = (text: string): number[] => text.split(',').map(wholeNumber(1));
  return flag('--until-period <P,...>', 'pause at an object of one of these periods, such as 37,39,40', read);
}

export function priorityFlag(): Option {
  return flag('--priority <N>', 'higher goes first (default: 0)', signedNumber(HIGHEST_PRIORITY));
}

export function searchFlags(): Option[] {
  return [
    maxTimeFlag(),
    maxCpuFlag(),
    untilPeriodFlag(),
    flag('--name <TEXT>', 'a name to know the search by'),
    flag('--audit <PERCENT>', `share of the units to run twice (default: ${DEFAULT_AUDIT_PERCENT})`, percent),
    flag('--unit-size <N>', 'ranks, or nodes, in one unit of work', wholeNumber(1)),
    priorityFlag(),
    flag('--fresh', 'discard what this search has, and compute it again'),
    detachFlag(),
  ];
}

export function suitedLimit(name: keyof Limits): string {
  return `${DEFAULT_LIMITS[name]}, adjusted for a large pattern`;
}

/** `describeDefault` words the value that applies when the flag is left out. */
export function limitFlags(describeDefault = (name: keyof Limits) => `${DEFAULT_LIMITS[name]}`): Option[] {
  const limit = (usage: string, name: keyof Limits, unit: string): Option =>
    flag(
      usage,
      `give up on a seed past this many ${unit} (default: ${describeDefault(name)})`,
      wholeNumber(1, HIGHEST_LIMITS[name]),
    );
  return [
    limit('--max-generations <N>', 'maxGenerations', 'generations'),
    limit('--max-population <N>', 'maxPopulation', 'cells'),
  ];
}

/** All of a launch but the spec. */
export function launchSettings(flags: SearchFlags): Omit<LaunchRequest, 'spec'> {
  const { name, audit, unitSize, maxTime, maxCpu, untilPeriod, priority, fresh = false } = flags;
  return { name, audit, unitSize, maxSeconds: maxTime, maxCpuSeconds: maxCpu, untilPeriod, priority, fresh };
}
