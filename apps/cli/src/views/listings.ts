// Each listing takes pages and gives text, so that it holds one page at a time.
import { LARGEST_PAGE, type Page } from '@knightlife/protocol';
import { note } from '../terminal/output.ts';

export const ROWS_IN_TABLE = 50;

export type Pages<Item> = AsyncIterable<Item[]>;
type FetchPage<Item> = (page: { limit: number; after?: string }) => Promise<Page<Item>>;

/** The pages that hold the first `limit` items. `onMore` is called if that leaves some out. */
export async function* pagesOf<Item>(
  fetchPage: FetchPage<Item>,
  limit: number = Infinity,
  onMore?: () => void,
): Pages<Item> {
  let left = limit;
  let after: string | undefined;
  do {
    const page = await fetchPage({ limit: Math.min(left, LARGEST_PAGE), after });
    if (page.items.length > 0) yield page.items;
    left -= page.items.length;
    after = page.next ?? undefined;
  } while (after && left > 0);
  if (after) onMore?.();
}

/** With no limit given, an export has every item, while a table is for reading and stops short. */
export function pagesFor<Item>(
  format: string,
  limit: number | undefined,
  fetchPage: FetchPage<Item>,
): Pages<Item> {
  if (format !== 'table' || limit !== undefined) return pagesOf(fetchPage, limit);
  return pagesOf(fetchPage, ROWS_IN_TABLE, () =>
    note(`These are the first ${ROWS_IN_TABLE}. For more, give --limit or another --format.`),
  );
}

/** One JSON array, an item a line. */
export async function* jsonListing<Item>(pages: Pages<Item>): AsyncIterable<string> {
  let lead = '[\n';
  for await (const page of pages) {
    yield lead + page.map((item) => JSON.stringify(item)).join(',\n');
    lead = ',\n';
  }
  yield lead === '[\n' ? '[]\n' : '\n]\n';
}

/** The pages as `view` puts them, a blank line apart. `onEmpty` is called if there is none. */
export async function* textListing<Item>(
  pages: Pages<Item>,
  view: (page: Item[]) => string,
  onEmpty: () => void,
): AsyncIterable<string> {
  let lead = '';
  for await (const page of pages) {
    yield `${lead}${view(page).trimEnd()}\n`;
    lead = '\n';
  }
  if (lead === '') onEmpty();
}
