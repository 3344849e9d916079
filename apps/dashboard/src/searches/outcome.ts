import { counted } from '@knightlife/core';
import { isFrontStatus, type SearchStatus } from '@knightlife/protocol';

/** What a search has shown, in a few words. It says "none" only on the coordinator's verdict. */
export function outcomeOf(search: SearchStatus): string {
  if (!isFrontStatus(search)) {
    const holdouts = search.unresolved > 0 ? `, ${counted(search.unresolved, 'holdout')}` : '';
    return `${counted(search.objects, 'object')} from ${counted(search.seeds, 'seed')}${holdouts}`;
  }
  if (search.verdict === 'found') return `Found ${counted(search.patterns.length, search.spec.kind)}`;
  return search.verdict === 'none' ? 'None, at any length' : 'Undecided';
}

/** What the search's rate counts. */
export function workOf(search: SearchStatus): string {
  return isFrontStatus(search) ? 'nodes' : 'seeds';
}
