import { setTimeout as sleep } from 'node:timers/promises';
import {
  boundingBox,
  type BoundingBox,
  counted,
  drawText,
  type Pattern,
  type Universe,
} from '@knightlife/core';
import { catchInterrupt } from './interrupt.ts';
import { isLiveTerminal, LiveRegion } from './live-region.ts';
import { note } from './output.ts';
import { dimDots, paint } from './paint.ts';

const MARGIN = 4;

interface Room {
  columns: number;
  rows: number;
}

function holds(outer: BoundingBox, inner: BoundingBox): boolean {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

/** The camera stays put while it can, so that motion shows; when cells leave its view it centres on them again. */
export function aimCamera(view: BoundingBox | null, cells: Pattern, { columns, rows }: Room): BoundingBox {
  const box = boundingBox(cells);
  if (view && (cells.length === 0 || holds(view, box))) return view;
  const isSmall = 2 * (box.width + MARGIN) <= columns && box.height + MARGIN <= rows;
  const [width, height] = isSmall ? [Math.floor(columns / 2), rows] : [columns, 2 * rows];
  if (view?.width === width && (box.width > width || box.height > height)) return view;
  const x = box.x + Math.floor((box.width - width) / 2);
  return { x, y: box.y + Math.floor((box.height - height) / 2), width, height };
}

/** Draws the universe at each generation: in place on a terminal, one under another in a pipe. Returns the last. */
export async function animate(
  universe: Universe,
  generations: Iterable<number>,
  speed: number,
): Promise<number> {
  const interrupt = catchInterrupt();
  const region = new LiveRegion();
  let view: BoundingBox | null = null;
  let last = 0;
  for (last of generations) {
    const cells = universe.cells();
    const caption = `generation ${last}, ${counted(cells.length, 'cell')}`;
    if (isLiveTerminal) {
      const room = { columns: process.stderr.columns || 80, rows: (process.stderr.rows || 24) - 2 };
      view = aimCamera(view, cells, room);
      region.draw([paint.bold(caption), ...dimDots(drawText(cells, { ...room, view })).split('\n')]);
    } else {
      note(`${caption}\n${drawText(cells)}\n`);
    }
    await sleep(isLiveTerminal ? 1000 / speed : 0, undefined, { signal: interrupt }).catch(() => {});
    if (interrupt.aborted) break;
  }
  return last;
}
