import { atOrigin, boundingBox, type Pattern, readRle } from '@knightlife/core';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';

const LARGEST_CELL = 12;
/** Below this many pixels to a cell, the chessboard and the gaps between cells are left out. */
const DETAIL_CELL = 4;

interface Props {
  /** Cells, or their RLE. */
  pattern: Pattern | string;
  /** The pixels that the longer side may take. */
  room: number;
}

function drawingOf({ pattern, room }: Props): { path: string; side: number; width: number; height: number } {
  const cells = atOrigin(typeof pattern === 'string' ? readRle(pattern) : pattern);
  const { width, height } = boundingBox(cells);
  const exact = Math.min(LARGEST_CELL, room / Math.max(width, height, 1));
  const side = exact < 1 ? exact : Math.floor(exact);
  const length = side > DETAIL_CELL ? side - 1 : Math.max(side, 1);
  const squares = cells.map(
    ([x, y]) => `M${Math.floor(x * side)} ${Math.floor(y * side)}h${length}v${length}h-${length}z`,
  );
  return { path: [...new Set(squares)].join(''), side, width: width * side, height: height * side };
}

/** A still picture on a scrap of chessboard, a whole number of pixels to a cell. */
export function Thumbnail(props: Props): VNode {
  const { path, side, width, height } = useMemo(() => drawingOf(props), [props.pattern, props.room]);
  return (
    <span class="thumbnail" style={{ '--room': `${props.room}px`, '--side': `${side}px` }}>
      <span class={side >= DETAIL_CELL ? 'chequered' : undefined}>
        <svg width={Math.ceil(width)} height={Math.ceil(height)} aria-hidden="true">
          <path d={path} />
        </svg>
      </span>
    </span>
  );
}
