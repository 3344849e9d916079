import type { Identification, Pattern, Rule } from '@knightlife/core';
import { useEffect, useState } from 'preact/hooks';
import type { Puzzle } from './identify-worker.ts';

const AFTER_DRAWING_MS = 250;

export interface Identified {
  identification?: Identification;
  problem?: string;
}

/** Identifies on another thread, which is ended as soon as the pattern changes. Empty until the answer comes. */
export function useIdentification(cells: Pattern, rule: Rule): Identified {
  const [last, setLast] = useState<Identified & Partial<Puzzle>>({});
  useEffect(() => {
    if (cells.length === 0) return;
    let worker: Worker | undefined;
    const timer = setTimeout(() => {
      worker = new Worker('identify-worker.js', { type: 'module' });
      worker.addEventListener('message', ({ data }: MessageEvent<Identification>) =>
        setLast({ cells, rule, identification: data }),
      );
      worker.addEventListener('error', ({ message }) =>
        setLast({ cells, rule, problem: message || 'its script could not be loaded' }),
      );
      worker.postMessage({ cells, rule } satisfies Puzzle);
    }, AFTER_DRAWING_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }, [cells, rule]);
  return last.cells === cells && last.rule === rule ? last : {};
}
