import type { VNode } from 'preact';
import { playgroundLink } from '../shell/route.ts';
import { Thumbnail } from './thumbnail.tsx';

/** A seed in a table: its picture, which opens it in the playground. */
export function SeedLink({ rle }: { rle: string }): VNode {
  return (
    <a class="miniature" href={playgroundLink(rle)} aria-label="Run this seed" title="Run this seed">
      <Thumbnail pattern={rle} room={40} />
    </a>
  );
}
