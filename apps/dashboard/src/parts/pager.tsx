import type { VNode } from 'preact';
import { linkTo, route } from '../shell/route.ts';

/** The API's cursor goes in the address, so a page has a link of its own and Back is the page before. */
export function Pager({ next }: { next: string | null }): VNode | null {
  const { page, query } = route.use();
  if (!next && !query.after) return null;
  return (
    <nav class="actions pager" aria-label="Pages">
      {query.after && (
        <a class="button" href={linkTo(page, { ...query, after: null })}>
          First page
        </a>
      )}
      {next && (
        <a class="button" href={linkTo(page, { ...query, after: next })}>
          Next page
        </a>
      )}
    </nav>
  );
}
