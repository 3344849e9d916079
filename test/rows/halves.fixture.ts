import { readFileSync } from 'node:fs';
import { boundingBox, type Pattern, parse } from '@knightlife/core';
import { inCheckout } from '../../scripts/checkout.mjs';

interface Half {
  /** The front's own, which is the glider's unless only the tail has the longer period. */
  velocity: string;
  width: number;
  symmetry?: string;
  strip?: string;
  keep?: number;
  /** It takes a second or two. */
  isQuick?: true;
}

/** How to go on from the front half of each glider of the atlas. */
export const HALVES: Record<string, Half> = {
  '1-0c1': { velocity: 'c', width: 32, symmetry: 'mirror', isQuick: true },
  '1-0c2': { velocity: 'c/2', width: 25, symmetry: 'mirror', isQuick: true },
  '3-0c3': { velocity: '3c/3', width: 22, symmetry: 'mirror', isQuick: true },
  '4-0c4': { velocity: 'c', width: 32, symmetry: 'mirror', isQuick: true },
  '8-0c8': { velocity: 'c', width: 32, symmetry: 'mirror', isQuick: true },
  // This half takes in the start of the tail, so the command asks how many rows to keep.
  '6-0c6': { velocity: 'c', width: 32, symmetry: 'mirror', keep: 15, isQuick: true },
  '2-1c3': { velocity: '(2,1)c/3', width: 11, isQuick: true },
  '4-2c6': { velocity: '(2,1)c/3', width: 11 },
  '2-0c2': { velocity: '2c/2', width: 34, symmetry: 'glide' },
  '1-1c2': { velocity: '(1,1)c/2', width: 29, symmetry: 'diagonal', strip: 'along' },
  '3-0c4': { velocity: '3c/4', width: 20, symmetry: 'mirror' },
  '2-0c4': { velocity: '2c/4', width: 16, symmetry: 'glide' },
  '2-0c3': { velocity: '2c/3', width: 20, symmetry: 'mirror' },
  '6-0c9': { velocity: '2c/3', width: 20, symmetry: 'mirror' },
  '2-1c4': { velocity: '(2,1)c/4', width: 9 },
};

/** As the glider lies in its file. A diagonal one is cut across its way, and another that travels aslant across its longer side. */
export function frontHalfOf(name: string): Pattern {
  const text = readFileSync(inCheckout(`docs/atlas/gliders/${name}.rle`), 'utf8');
  const { cells } = parse(text, name);
  const motion = ['dx', 'dy'].map((field) => Number(new RegExp(`^#C ${field}: (.*)`, 'm').exec(text)![1]));
  const box = boundingBox(cells);
  if (Math.abs(motion[0]!) === Math.abs(motion[1]!)) {
    const ahead = cells.map(([x, y]) => x * motion[0]! + y * motion[1]!);
    return cells.filter((_, place) => 2 * ahead[place]! > Math.min(...ahead) + Math.max(...ahead));
  }
  const axis = motion[0] === 0 || (motion[1] !== 0 && box.height >= box.width) ? 1 : 0;
  const middle = axis === 0 ? box.x + (box.width - 1) / 2 : box.y + (box.height - 1) / 2;
  return cells.filter((cell) => (cell[axis] - middle) * motion[axis]! > 0);
}
