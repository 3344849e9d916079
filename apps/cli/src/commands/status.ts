import type { Api, SearchStatus } from '@knightlife/api';
import {
  type FetchPage,
  LARGEST_PAGE,
  type LedgerEvent,
  pagesOf,
  type WorkerStatus,
} from '@knightlife/protocol';
import type { Connection } from '@knightlife/runtime/connect';
import type { Command } from 'commander';
import { flag, LEDGER_FLAGS, type SharedFlags, subcommand } from '../arguments/subcommand.ts';
import { wholeNumber } from '../arguments/values.ts';
import { withApi } from '../connection.ts';
import { withEvents } from '../follow/follow-events.ts';
import { followSearch, printSearch } from '../follow/follow-search.ts';
import { logPace } from '../follow/log-pace.ts';
import { stillnessWarning } from '../follow/stillness.ts';
import { type Watcher, watching } from '../follow/watcher.ts';
import { isLiveTerminal } from '../terminal/live-region.ts';
import { note, print, printStream } from '../terminal/output.ts';
import { paint } from '../terminal/paint.ts';
import { commandLine } from '../views/command-line.ts';
import { sections } from '../views/layout.ts';
import { jsonListing } from '../views/listings.ts';
import { damageList, searchTable } from '../views/search.ts';
import { checkTable } from '../views/workers.ts';

const SEARCHES_SHOWN = 20;

interface StatusFlags extends SharedFlags {
  watch?: boolean;
  limit?: number;
}

/** Past workers matter only if something is wrong with them. */
async function workersOfNote(api: Api): Promise<WorkerStatus[]> {
  const workers = await api.workers({});
  return workers.filter(({ online, standing }) => online || standing === 'quarantined');
}

/** The newest searches, and any older one that is still running. */
async function searchesOfNote(
  api: Api,
  limit: number,
): Promise<{ searches: SearchStatus[]; hasMore: boolean; unreadable?: string[] }> {
  const newest = await api.searches({ limit: Math.min(limit, LARGEST_PAGE) });
  const { unreadable } = newest;
  if (!newest.next) return { searches: newest.items, hasMore: false, unreadable };
  const running = await api.searches({ state: 'running' });
  const older = running.items.filter(({ id }) => !newest.items.some((search) => search.id === id));
  return { searches: [...newest.items, ...older], hasMore: true, unreadable };
}

async function overview(link: Connection, flags: StatusFlags): Promise<{ text: string; isBusy: boolean }> {
  const {
    searches,
    hasMore,
    unreadable = [],
  } = await searchesOfNote(link.api, flags.limit ?? SEARCHES_SHOWN);
  const running = searches.find(({ state }) => state === 'running');
  const workers = await workersOfNote(link.api);
  const text = sections(
    searches.length > 0
      ? searchTable(searches)
      : `No searches yet. Try: ${commandLine(flags, 'search box 5x5')}`,
    damageList([...searches.map(({ damage }) => damage), ...unreadable]),
    hasMore && paint.dim('There are older searches; see them with --limit or --json.'),
    workers.length > 0 && checkTable(workers),
    running && (await stillnessWarning(running, link, flags)),
  );
  // Between two of a campaign's searches, none is running.
  const isBusy =
    running !== undefined || (await link.api.campaigns({})).items.some(({ state }) => state === 'running');
  return { text, isBusy };
}

async function printAll(link: Connection, flags: StatusFlags): Promise<void> {
  if (!flags.json) return print((await overview(link, flags)).text);
  const fetchPage: FetchPage<SearchStatus> = async (query) => {
    const page = await link.api.searches(query);
    if (page.unreadable) note(damageList(page.unreadable));
    return page;
  };
  await printStream(jsonListing(pagesOf(fetchPage, flags.limit)));
}

async function printOne(link: Connection, id: string, flags: StatusFlags): Promise<void> {
  const status = await link.api.search({ id });
  printSearch({ flags }, status);
  const workers = flags.json ? [] : await workersOfNote(link.api);
  if (workers.length > 0) print(`\n${checkTable(workers)}`);
  const stillness = await stillnessWarning(status, link, flags);
  if (stillness) note(stillness);
}

async function watchAll(watcher: Watcher, flags: StatusFlags): Promise<void> {
  const isLineDue = logPace();
  const follow = async (): Promise<void> => {
    for await (const { text, isBusy } of watcher.poll(() => overview(watcher.connection, flags))) {
      if (!isBusy) break;
      if (isLiveTerminal) watcher.region.draw(text.split('\n'));
      else if (isLineDue()) note(`${text}\n`);
    }
  };
  await withEvents(watcher, ({ type }) => type !== 'search', follow);
  watcher.region.erase();
  await printAll(watcher.connection, flags);
}

function showStatus(id: string | undefined, flags: StatusFlags): Promise<void> {
  if (!flags.watch) {
    return withApi(flags, 'read', (_, link) =>
      id === undefined ? printAll(link, flags) : printOne(link, id, flags),
    );
  }
  return watching(flags, 'read', async (watcher) => {
    if (id === undefined) return watchAll(watcher, flags);
    const first = await watcher.api.search({ id });
    // Its finds and its verdict are shown with its progress.
    const isTrouble = ({ type, search }: LedgerEvent): boolean =>
      type === 'quarantine' || (type === 'failure' && search === first.id);
    printSearch(watcher, await withEvents(watcher, isTrouble, () => followSearch(watcher, first)));
  });
}

export function addStatus(program: Command): void {
  subcommand(program, {
    usage: 'status [ID]',
    summary: 'List the searches, or show one',
    details: 'The start of an id is enough, here and in every other command.',
    flags: [
      flag('--watch', 'keep showing progress until it stops running'),
      flag('--limit <N>', `list the newest N (default: ${SEARCHES_SHOWN}; with --json, all)`, wholeNumber(1)),
    ],
    shared: LEDGER_FLAGS,
    examples: ['status', 'status 3fa4 --watch', 'status --server http://127.0.0.1:7878'],
  }).action(showStatus);
}
