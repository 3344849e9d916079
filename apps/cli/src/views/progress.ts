import { counted, drawText, duration, figure, readRle, roughly, share } from '@knightlife/core';
import { type FrontStatus, isFrontStatus, type SearchStatus } from '@knightlife/protocol';
import { paint } from '../terminal/paint.ts';
import { indented } from './layout.ts';

const BAR_WIDTH = 24;
const PARTIAL_ROWS = 12;
const WARM_UP = { seconds: 5, fraction: 0.1 };

function bar(fraction: number): string {
  const filled = Math.floor(fraction * BAR_WIDTH);
  return paint.green('█'.repeat(filled)) + paint.dim('░'.repeat(BAR_WIDTH - filled));
}

/** None at first: the rate so far is mostly start-up, and an ETA from it would be wild. */
export function eta({ progress: { etaSeconds, fraction }, elapsedSeconds }: SearchStatus): string[] {
  const isWarm = elapsedSeconds >= WARM_UP.seconds || (fraction ?? 0) >= WARM_UP.fraction;
  return isWarm && etaSeconds !== null ? [`ETA ${duration(etaSeconds)}`] : [];
}

function pace(status: SearchStatus): string[] {
  const { rate } = status.progress;
  const noun = isFrontStatus(status) ? 'nodes' : 'seeds';
  return [...(rate > 0 ? [`${roughly(rate)} ${noun}/s`] : []), ...eta(status)];
}

function workDone(status: SearchStatus): string[] {
  return isFrontStatus(status)
    ? [`${roughly(status.nodes)} nodes`, counted(status.openFronts, 'open front'), `depth ${status.depth}`]
    : [counted(status.seeds, 'seed'), counted(status.objects, 'object')];
}

function crew({ progress }: SearchStatus): string[] {
  return [counted(progress.workers, 'worker'), `${figure(progress.queueDepth)} queued`];
}

/** For a pipe or a log. */
export function progressLine(status: SearchStatus): string {
  const { fraction } = status.progress;
  const parts = [...(fraction === null ? [] : [share(fraction)]), ...workDone(status), ...pace(status)];
  return `${duration(status.elapsedSeconds)}: ${[...parts, ...crew(status)].join(', ')}`;
}

function bestPartial({ partial }: FrontStatus): string[] {
  if (!partial) return [];
  const picture = drawText(readRle(partial), { columns: 60, rows: PARTIAL_ROWS });
  return [paint.dim('best partial:'), ...indented(picture).split('\n')];
}

/** For a terminal, where it is drawn again in place. */
export function progressPanel(status: SearchStatus): string[] {
  const { fraction } = status.progress;
  const apart = (parts: string[]): string => parts.join(paint.dim(' · '));
  const time = duration(status.elapsedSeconds);
  if (isFrontStatus(status)) {
    const lines = [
      apart([...workDone(status), ...pace(status)]),
      paint.dim([time, ...crew(status)].join(' · ')),
    ];
    return [...lines, ...bestPartial(status)];
  }
  return [
    apart([`${bar(fraction ?? 0)} ${share(fraction ?? 0)}`, ...pace(status)]),
    paint.dim([time, ...workDone(status), ...crew(status)].join(' · ')),
  ];
}
