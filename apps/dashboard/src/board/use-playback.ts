import { type Pattern, type Rule, step } from '@knightlife/core';
import { useEffect, useMemo, useState } from 'preact/hooks';

/** The player steps on the page's own thread, so it stops where one step would be felt. */
export const MOST_PLAYED_CELLS = 20_000;
const STEPPING_MS_A_FRAME = 10;
const STEPS_BACK = 100;

interface Frame {
  /** Names the run that this frame is part of. */
  run: symbol;
  generation: number;
  cells: Pattern;
  /** The generations just before this one, oldest first. */
  past: readonly Pattern[];
}

export interface Playback extends Frame {
  isPlaying: boolean;
  /** It has died, or has grown too large to play. */
  isOver: boolean;
  /** Generations a second. */
  speed: number;
  setSpeed: (speed: number) => void;
  setPlaying: (isPlaying: boolean) => void;
  forward: () => void;
  back: () => void;
  restart: () => void;
}

const hasEnded = ({ cells }: Frame): boolean => cells.length === 0 || cells.length > MOST_PLAYED_CELLS;

function nextFrame(frame: Frame, rule: Rule): Frame {
  if (hasEnded(frame)) return frame;
  const { run, generation, cells, past } = frame;
  return {
    run,
    generation: generation + 1,
    cells: step(cells, rule),
    past: [...past, cells].slice(-STEPS_BACK),
  };
}

function previousFrame(frame: Frame): Frame {
  const { run, generation, past } = frame;
  const cells = past.at(-1);
  return cells ? { run, generation: generation - 1, cells, past: past.slice(0, -1) } : frame;
}

/** As many of `steps` as fit in one frame of the screen: a large pattern runs slower, and the page stays live. */
function frameAfter(frame: Frame, steps: number, rule: Rule): Frame {
  const deadline = performance.now() + STEPPING_MS_A_FRAME;
  let current = frame;
  for (let i = 0; i < steps && performance.now() < deadline; i++) current = nextFrame(current, rule);
  return current;
}

/** Runs a pattern with the reference stepper. A new pattern or rule begins again at generation 0. */
export function usePlayback(start: Pattern, rule: Rule, playsAtOnce: boolean): Playback {
  const first = useMemo(
    (): Frame => ({ run: Symbol(), generation: 0, cells: start, past: [] }),
    [start, rule],
  );
  const [latest, setLatest] = useState(first);
  const [wantsToPlay, setPlaying] = useState(playsAtOnce);
  const [speed, setSpeed] = useState(4);
  const current = (frame: Frame): Frame => (frame.run === first.run ? frame : first);
  const isOver = hasEnded(current(latest));
  const isPlaying = wantsToPlay && !isOver;

  useEffect(() => {
    if (isOver) setPlaying(false);
    if (!isPlaying) return;
    let steppedAt = performance.now();
    let request = requestAnimationFrame(function tick(now) {
      // Time spent in a hidden tab is not made up.
      steppedAt = Math.max(steppedAt, now - 1000);
      const steps = Math.floor(((now - steppedAt) * speed) / 1000);
      if (steps > 0) {
        steppedAt += (steps * 1000) / speed;
        setLatest((frame) => frameAfter(current(frame), steps, rule));
      }
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [wantsToPlay, isOver, speed, first]);

  const stopAt = (move: (frame: Frame) => Frame) => (): void => {
    setPlaying(false);
    setLatest((frame) => move(current(frame)));
  };
  return {
    ...current(latest),
    isPlaying,
    isOver,
    speed,
    setSpeed,
    setPlaying,
    forward: stopAt((frame) => nextFrame(frame, rule)),
    back: stopAt(previousFrame),
    restart: stopAt(() => first),
  };
}
