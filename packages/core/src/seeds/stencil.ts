import type { Cell, Pattern } from '../pattern.ts';
import { type Group, orientCell, type Size } from './box-symmetry.ts';

/** Turns a string of bits into a symmetric pattern: cells that the symmetry exchanges share a bit. */
export interface Stencil extends Size {
  readonly bits: number;
  /** For each cell of the box, in reading order. */
  readonly bitOfCell: Int32Array;
}

/** Bits are numbered as their cells first come up in `order`, which is reading order unless given. */
export function stencilOf(size: Size, group: Group, order?: Iterable<number>): Stencil {
  const bitOfCell = new Int32Array(size.width * size.height).fill(-1);
  let bits = 0;
  for (const cell of order ?? bitOfCell.keys()) {
    if (bitOfCell[cell] !== -1) continue;
    for (const orientation of group) bitOfCell[orientCell(size, orientation, cell)] = bits;
    bits++;
  }
  return { width: size.width, height: size.height, bits, bitOfCell };
}

export function drawStencil({ width, bitOfCell }: Stencil, isSet: (bit: number) => boolean): Pattern {
  const cells: Cell[] = [];
  bitOfCell.forEach((bit, cell) => {
    if (isSet(bit)) cells.push([cell % width, Math.floor(cell / width)]);
  });
  return cells;
}
