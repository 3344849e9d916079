import type { PatternEntry } from '@knightlife/protocol';
import type { VNode } from 'preact';
import { Thumbnail } from '../board/thumbnail.tsx';
import { counted, objectName, shortNumber } from '../parts/wording.ts';
import { patternLink } from '../shell/route.ts';

interface TileProps {
  pattern: Parameters<typeof Thumbnail>[0]['pattern'];
  href: string;
  title: string;
  detail: string;
  /** Set to the right of the detail. */
  aside?: string;
  kind?: PatternEntry['kind'];
}

/** One item of a `gallery` list. */
export function Tile({ pattern, href, title, detail, aside, kind }: TileProps): VNode {
  return (
    <li>
      <a class="card tile" href={href} data-kind={kind}>
        <Thumbnail pattern={pattern} room={108} />
        <strong>{title}</strong>
        <span class="muted">
          <span>{detail}</span> <span>{aside}</span>
        </span>
      </a>
    </li>
  );
}

export function PatternTile({ entry }: { entry: PatternEntry }): VNode {
  return (
    <Tile
      pattern={entry.rle}
      href={patternLink(entry)}
      title={objectName(entry)}
      detail={counted(entry.population, 'cell')}
      aside={entry.count > 0 ? `×${shortNumber(entry.count)}` : undefined}
      kind={entry.kind}
    />
  );
}

export function Gallery({ entries }: { entries: readonly PatternEntry[] }): VNode {
  return (
    <ul class="gallery">
      {entries.map((entry) => (
        <PatternTile key={`${entry.rule} ${entry.code}`} entry={entry} />
      ))}
    </ul>
  );
}
