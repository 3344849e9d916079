import type { VNode } from 'preact';
import { linkTo } from '../shell/route.ts';

export function NewSearchLink(): VNode {
  return (
    <a class="button primary" href={linkTo('launch')}>
      New search
    </a>
  );
}
