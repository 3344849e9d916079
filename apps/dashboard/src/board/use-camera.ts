import {
  type BoundingBox,
  boundingBox,
  type Motion,
  type Pattern,
  patternOf,
  type Rule,
  translate,
} from '@knightlife/core';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Size } from '../parts/use-size.ts';
import { type Camera, fitCamera, isInView, panCamera } from './camera.ts';
import { phasesOf } from './phases.ts';
import type { Playback } from './use-playback.ts';

/** An empty board is shown as if it held this. */
const BLANK: BoundingBox = { x: 0, y: 0, width: 16, height: 16 };

export interface CameraControl {
  camera: Camera | null;
  move: (change: (camera: Camera) => Camera) => void;
  fit: () => void;
}

interface Subject {
  rule: Rule;
  motion: Motion | null;
  framing?: number;
  isFollowing: boolean;
}

/** The room that the pattern needs through its coming phases, as a camera that follows it would see them. */
function extentOf({ cells }: Playback, { rule, motion }: Subject): BoundingBox {
  if (cells.length === 0) return BLANK;
  if (!motion) return boundingBox(cells);
  const { dx, dy, period } = motion;
  const phases = phasesOf(cells, rule, period);
  const seen = phases.flatMap((phase, t) => translate(phase, (-dx * t) / period, (-dy * t) / period));
  return boundingBox(patternOf(seen));
}

/** To follow is to move with a glider, and to draw back from any other pattern as it outgrows the board. */
export function useCamera(playback: Playback, size: Size | null, subject: Subject): CameraControl {
  const { run, generation, cells } = playback;
  const { motion, framing, isFollowing } = subject;
  const [camera, setCamera] = useState<Camera | null>(null);
  const shown = useRef(playback);
  const move: CameraControl['move'] = (change) => setCamera((camera) => camera && change(camera));
  const fit = (): void => setCamera(size && fitCamera(extentOf(playback, subject), size));

  useLayoutEffect(fit, [size?.width, framing]);
  useLayoutEffect(() => {
    if (isFollowing) fit();
  }, [isFollowing]);
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = playback;
    // An edit starts a new run, and must leave the board where it is under the pointer.
    if (!isFollowing || run !== before.run || !camera || !size || cells.length === 0) return;
    const isSeen = (cells: Pattern): boolean => isInView(boundingBox(cells), camera, size);
    // Someone who has zoomed in on a part of the pattern is left there.
    const hasOutgrown = !motion && isSeen(before.cells) && !isSeen(cells);
    if (generation === 0 || hasOutgrown) return fit();
    if (!motion) return;
    const periods = (generation - before.generation) / motion.period;
    move((camera) => panCamera(camera, motion.dx * periods, motion.dy * periods));
  }, [run, generation]);

  return { camera, move, fit };
}
