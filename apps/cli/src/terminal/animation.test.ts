import { drawText, patternOf, translate } from '@knightlife/core';
import { expect, test } from 'vitest';
import { aimCamera } from './animation.ts';

const room = { columns: 10, rows: 5 };
const cell = patternOf([[0, 0]]);

test('the camera lets a pattern cross its view, and then centres on it again', () => {
  const view = aimCamera(null, cell, room);
  const moved = translate(cell, 2, 1);
  expect(aimCamera(view, moved, room)).toBe(view);
  expect(drawText(moved, { ...room, view }).split('\n')[3]).toBe('· · · · ██');
  expect(aimCamera(view, translate(cell, 3, 0), room)).toEqual({ x: 1, y: -2, width: 5, height: 5 });
});

test('a pattern too large for any view is cropped to one that stays put', () => {
  const far = patternOf([
    [0, -1e9],
    [0, 0],
    [0, 1e9],
  ]);
  const view = aimCamera(null, far, room);
  expect(aimCamera(view, translate(far, 1, 1), room)).toBe(view);
  expect(drawText(far, { ...room, view }).trim()).toBe('▄');
});
