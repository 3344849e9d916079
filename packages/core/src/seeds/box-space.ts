import { boundingBox, type Pattern } from '../pattern.ts';
import { type BoxDescription, type BoxFrame, boxFrames, fillingAt } from './box-frames.ts';
import { orientationsOfBox, orientCell } from './box-symmetry.ts';
import type { SeedSpace } from './seed-space.ts';
import { drawStencil } from './stencil.ts';

/** The filling of the frame that draws exactly these cells, or null if they lack the frame's symmetry. */
function fillingOf(frame: BoxFrame, cells: readonly number[]): number | null {
  const bits = new Set(cells.map((cell) => frame.bitOfCell[cell]!));
  if (frame.bitOfCell.filter((bit) => bits.has(bit)).length !== cells.length) return null;
  return [...bits].reduce((filling, bit) => filling + 2 ** bit, 0);
}

/** Of all a pattern's orientations, the seed is the least filling of the first frame that can draw it. */
function isLeast(frames: readonly BoxFrame[], frame: BoxFrame, filling: number, pattern: Pattern): boolean {
  const cells = pattern.map(([x, y]) => y * frame.width + x);
  const first = frames.find(({ width, height }) => width === frame.width && height === frame.height)!;
  if (first !== frame && fillingOf(first, cells) !== null) return false;
  return orientationsOfBox(frame).every((orientation) => {
    const image = cells.map((cell) => orientCell(frame, orientation, cell));
    return (fillingOf(frame, image) ?? Infinity) >= filling;
  });
}

/** Every pattern that fits the box and has the symmetry, once up to translation, rotation and reflection. */
export function boxSpace(box: BoxDescription): SeedSpace {
  const frames = boxFrames(box);
  const ranks = frames.at(-1)!.firstRank + 2 ** frames.at(-1)!.bits;
  return {
    ranks,
    seedAt(rank) {
      const frame = frames.findLast(({ firstRank }) => firstRank <= rank);
      if (!frame || rank >= ranks) return null;
      const filling = fillingAt(frame, rank - frame.firstRank);
      const pattern = drawStencil(frame, (bit) => Math.floor(filling / 2 ** bit) % 2 === 1);
      const { width, height } = boundingBox(pattern);
      const fillsFrame = width === frame.width && height === frame.height;
      return fillsFrame && isLeast(frames, frame, filling, pattern) ? pattern : null;
    },
  };
}

/** The smallest box, lying on its long side, that has the same seeds. */
export function normaliseBox(box: BoxDescription): { width: number; height: number } {
  const frames = boxFrames(box);
  return {
    width: Math.max(...frames.map((frame) => frame.width)),
    height: Math.max(...frames.map((frame) => frame.height)),
  };
}
