import type { VNode } from 'preact';
import { searchLink } from '../shell/route.ts';

interface Props {
  id: string;
  name?: string | null;
  title: string;
}

/** A link to a search: the user's name for it, if it has one, above what it asks. */
export function SearchName({ id, name, title }: Props): VNode {
  return (
    <span class="named">
      <a href={searchLink(id)}>{name || title}</a>
      {name && <span class="muted">{title}</span>}
    </span>
  );
}
