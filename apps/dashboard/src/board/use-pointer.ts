import type { Cell } from '@knightlife/core';
import type { DOMAttributes, TargetedPointerEvent } from 'preact';
import { useRef } from 'preact/hooks';
import { cellAt, cellsBetween, panCamera, zoomCamera } from './camera.ts';
import { deviceSide } from './paint.ts';
import type { CameraControl } from './use-camera.ts';

/** A wheel's notch is about 100; a pinch on a touchpad sends many small amounts. */
const WHEEL_A_ZOOM_STEP = 40;

export interface Pen {
  isLive: (cell: Cell) => boolean;
  draw: (cells: Cell[], live: boolean) => void;
}

type BoardEvent = TargetedPointerEvent<HTMLCanvasElement>;

/** Dragging draws if there is a pen, and otherwise moves the board. A stroke that starts on a live cell erases. */
export function usePointer(
  { camera, move }: CameraControl,
  pen: Pen | null,
  point: (cell: Cell | null) => void,
): DOMAttributes<HTMLCanvasElement> {
  const drag = useRef<{ x: number; y: number; cell: Cell; live: boolean } | null>(null);
  const wheeled = useRef(0);
  if (!camera) return {};
  const scale = deviceSide(camera.scale) / devicePixelRatio;
  const cellUnder = ({ offsetX, offsetY, currentTarget }: BoardEvent): Cell =>
    cellAt(offsetX, offsetY, { ...camera, scale }, currentTarget.getBoundingClientRect());

  return {
    onPointerDown(event) {
      if (event.button !== 0 || !event.isPrimary) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const cell = cellUnder(event);
      drag.current = { x: event.clientX, y: event.clientY, cell, live: !pen?.isLive(cell) };
      point(cell);
      pen?.draw([cell], drag.current.live);
    },
    onPointerMove(event) {
      if (!event.isPrimary) return;
      const cell = cellUnder(event);
      const from = drag.current;
      point(cell);
      if (!from) return;
      const { clientX: x, clientY: y } = event;
      drag.current = { ...from, x, y, cell };
      if (pen) pen.draw(cellsBetween(from.cell, cell), from.live);
      else move((camera) => panCamera(camera, (from.x - x) / scale, (from.y - y) / scale));
    },
    onLostPointerCapture() {
      drag.current = null;
    },
    onPointerLeave(event) {
      if (event.pointerType === 'mouse') point(null);
    },
    onWheel(event) {
      // The wheel scrolls the page until the board has been clicked.
      if (!event.ctrlKey && document.activeElement !== event.currentTarget) return;
      event.preventDefault();
      wheeled.current += event.deltaY;
      if (Math.abs(wheeled.current) < WHEEL_A_ZOOM_STEP) return;
      const steps = -Math.sign(wheeled.current);
      wheeled.current = 0;
      move((camera) => zoomCamera(camera, steps));
    },
  };
}
