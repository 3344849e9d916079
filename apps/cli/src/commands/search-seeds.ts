import { formatRule, type Limits, SYMMETRIES, type Symmetry, writeRle } from '@knightlife/core';
import { launchRequest, type RouteInput, validate } from '@knightlife/protocol';
import type { Command, Option } from 'commander';
import {
  launchSettings,
  limitFlags,
  type SearchFlags,
  searchFlags,
  WORK_FLAGS,
} from '../arguments/search-flags.ts';
import { blaming, flag, subcommand } from '../arguments/subcommand.ts';
import { boxSize, fraction, oneOf, wholeNumber } from '../arguments/values.ts';
import { codeOfObject } from '../files/identification.ts';
import { commonRule, readPattern, readPatterns } from '../files/pattern-files.ts';
import { runSearch } from '../follow/foreground.ts';

type SeedFlags = SearchFlags & Partial<Limits> & { symmetry?: Symmetry };
type SoupFlags = SeedFlags & { count: number; seed?: string; density?: number };
type SeedSpace = Exclude<RouteInput<'launch'>['spec'], { kind: 'glider' | 'oscillator' }>;

/** Bad input is refused before the ledger is opened. */
function searchSeeds(space: SeedSpace, flags: SeedFlags): Promise<void> {
  const { rule, maxGenerations, maxPopulation } = flags;
  const spec = { rule, maxGenerations, maxPopulation, ...space };
  const request = validate(launchRequest, { spec, ...launchSettings(flags) });
  return runSearch(flags, (api) => api.launch(request));
}

function searchBox(box: string, flags: SeedFlags): Promise<void> {
  return searchSeeds({ kind: 'box', ...boxSize(box), symmetry: flags.symmetry }, flags);
}

function searchCells(cells: string, flags: SeedFlags): Promise<void> {
  return searchSeeds({ kind: 'cells', cells: blaming('N', () => wholeNumber(1)(cells)) }, flags);
}

function searchSoup(box: string, flags: SoupFlags): Promise<void> {
  const { symmetry, count, seed, density } = flags;
  return searchSeeds({ kind: 'soup', ...boxSize(box), symmetry, count, seed, density }, flags);
}

async function searchFiles(paths: string[], flags: SeedFlags): Promise<void> {
  const patterns = await readPatterns(paths, flags.rule);
  const rule = commonRule(patterns);
  const seeds = patterns.map(({ cells }) => writeRle(cells, rule));
  return searchSeeds({ kind: 'file', seeds, rule: formatRule(rule) }, flags);
}

function searchTwoObjects(kind: 'collide' | 'pair') {
  return async (first: string, second: string, flags: SeedFlags): Promise<void> => {
    const patterns = [await readPattern(first, flags.rule), await readPattern(second, flags.rule)];
    const rule = commonRule(patterns);
    const [a, b] = await Promise.all(patterns.map((pattern) => codeOfObject(pattern, rule)));
    return searchSeeds({ kind, a: a!, b: b!, rule: formatRule(rule) }, flags);
  };
}

function symmetryFlag(): Option {
  return flag('--symmetry <S>', `one of ${SYMMETRIES.join(', ')} (default: C1)`, oneOf(SYMMETRIES));
}

export function addSeedSearches(search: Command): void {
  const add = (usage: string, summary: string, own: Option[], examples: string[]): Command =>
    subcommand(search, {
      usage,
      summary,
      flags: [...own, ...limitFlags(), ...searchFlags()],
      shared: [...WORK_FLAGS, 'rule'],
      examples: examples.map((example) => `search ${example}`),
    });
  const soupFlags = [
    flag('--count <N>', 'how many soups', wholeNumber(1)).makeOptionMandatory(),
    symmetryFlag(),
    flag('--seed <TEXT>', 'the same text gives the same soups (default: knightlife)'),
    flag('--density <D>', 'the chance that a cell is live (default: 0.5)', fraction),
  ];
  add(
    'box <WxH>',
    'Run every seed that fits a box',
    [symmetryFlag()],
    ['box 5x5', 'box 8x8 --symmetry C4_4', 'box 6x6 --max-time 10m', 'box 3x3 --rule B3/S23'],
  ).action(searchBox);
  add('cells <N>', 'Run every connected set of N cells', [], ['cells 7']).action(searchCells);
  add('soup <WxH>', 'Run random seeds', soupFlags, ['soup 16x16 --count 1e6 --symmetry C4_4']).action(
    searchSoup,
  );
  add(
    'file [FILE...]',
    'Run your own seeds, from files, folders or standard input',
    [],
    ['file seeds.rle', 'file collection/ --rule B3/S23'],
  ).action(searchFiles);
  add(
    'collide <A> <B>',
    'Collide two objects, given as codes or files, in every phase and offset',
    [],
    ['collide glider.rle glider.rle', 'collide xq4_153 xs4_33 --rule B3/S23'],
  ).action(searchTwoObjects('collide'));
  add(
    'pair <A> <B>',
    'Set two still lifes or oscillators side by side, in every way that they touch',
    [],
    ['pair xp4_082o5c2z102 xp10_08i0l48z52a', 'pair p3.rle p7.rle'],
  ).action(searchTwoObjects('pair'));
}
