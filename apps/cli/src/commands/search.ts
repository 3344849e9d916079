import type { Command } from 'commander';
import { examples } from '../arguments/subcommand.ts';
import { addFrontSearches } from './search-fronts.ts';
import { addSeedSearches } from './search-seeds.ts';

export function addSearch(program: Command): void {
  const search = program
    .command('search')
    .description('Search a space of seeds, or a strip for gliders or oscillators')
    .addHelpText(
      'after',
      examples([
        'search box 5x5',
        'search soup 16x16 --count 1e6 --symmetry C4_4',
        'search glider --velocity "(2,1)c/3" --width 5..13',
      ]),
    );
  addSeedSearches(search);
  addFrontSearches(search);
}
