import { orient } from '../orientation.ts';
import { boundingBox, type Cell, type Pattern, samePattern } from '../pattern.ts';
import type { Symmetry } from '../symmetry.ts';
import { groupsOf } from './box-symmetry.ts';

// Stored searches name their mutants by rank alone, so none of this can change.
const MOST_FLIPS = 5;
const FLIP_REACH = 2;
const SHIFT_REACH = 3;
const CUT_REACH = 64;

/** Which random word decides what. Each flip has its own, from `flip` on. */
export const DRAW = { object: 0, phase: 1, centre: 2, cut: 3, change: 4, place: 5, flips: 6, flip: 7 };
export const DRAWS = DRAW.flip + MOST_FLIPS;

/** A phase about a centre of the symmetry. Numbers lie flat, because a mutant takes only microseconds to run. */
export interface Centred {
  /** x and y of each cell, doubled, since a centre may lie between cells. */
  readonly cells: Int32Array;
  /** For each member of the group, its images of (1, 0) and (0, 1). The identity comes first. */
  readonly group: Int32Array;
}

/** The ways to centre a phase within half a cell of its middle; if it has the symmetry, only those that keep it. */
export function centrings(phase: Pattern, symmetry: Symmetry): Centred[] {
  const box = boundingBox(phase);
  const ways = [1, 2].flatMap((height) =>
    [1, 2].flatMap((width) => {
      const left = 2 * box.x + box.width - 1 + ((box.width + width) % 2);
      const top = 2 * box.y + box.height - 1 + ((box.height + height) % 2);
      const cells = phase.map(([x, y]): Cell => [2 * x - left, 2 * y - top]);
      return groupsOf(symmetry, { width, height }).map((group) => ({ cells, group }));
    }),
  );
  const kept = ways.filter(({ cells, group }) =>
    group.every((turn) => samePattern(orient(cells, turn), cells)),
  );
  const best = kept.length > 0 ? kept : ways;
  // With no symmetry, every centre gives the same mutants.
  return (symmetry === 'C1' ? best.slice(0, 1) : best).map(({ cells, group }) => ({
    cells: Int32Array.from(cells.flat()),
    group: Int32Array.from(group.flatMap((turn) => [...turn([1, 0]), ...turn([0, 1])])),
  }));
}

function across(draw: number, reach: number): number {
  return (draw % (2 * reach + 1)) - reach;
}

function down(draw: number, reach: number): number {
  return across(Math.floor(draw / (2 * reach + 1)), reach);
}

/** Makes one mutant after another in the same memory. */
export class Mutant {
  /** x and y of each live cell, up to `length`, in no order and perhaps more than once. */
  cells = new Int32Array(0);
  length = 0;

  /** `draws` are random whole numbers below 2^30. */
  make(parent: Centred, draws: Int32Array): void {
    const room = (parent.cells.length + 2 * MOST_FLIPS) * (parent.group.length / 4);
    if (this.cells.length < room) this.cells = new Int32Array(room);
    this.#cut(parent, draws[DRAW.cut]!);
    // With no symmetry, a shift would change nothing.
    if (parent.group.length > 4 && draws[DRAW.change]! % 2 === 0) this.#shift(draws[DRAW.place]!);
    else this.#flipSome(parent, draws);
    this.#addImages(parent.group);
  }

  /** Keeps the cells that lie at least as far in a direction as all their images: a half, a quarter or an eighth of the plane. */
  #cut({ cells, group }: Centred, draw: number): void {
    const dx = across(draw, CUT_REACH);
    const dy = down(draw, CUT_REACH);
    let length = 0;
    for (let at = 0; at < cells.length; at += 2) {
      const x = cells[at]!;
      const y = cells[at + 1]!;
      let furthest = x * dx + y * dy;
      for (let g = 4; g < group.length; g += 4) {
        const along = (x * group[g]! + y * group[g + 2]!) * dx + (x * group[g + 1]! + y * group[g + 3]!) * dy;
        furthest = Math.max(furthest, along);
      }
      this.cells[length] = x;
      this.cells[length + 1] = y;
      length += 2 * Number(furthest === x * dx + y * dy);
    }
    this.length = length;
  }

  #shift(draw: number): void {
    const dx = 2 * across(draw, SHIFT_REACH);
    const dy = 2 * down(draw, SHIFT_REACH);
    for (let at = 0; at < this.length; at += 2) {
      this.cells[at]! += dx;
      this.cells[at + 1]! += dy;
    }
  }

  #flipSome(parent: Centred, draws: Int32Array): void {
    // A lopsided parent may have no cell in the part that was kept.
    const near = this.length > 0 ? this.cells : parent.cells;
    const at = 2 * (draws[DRAW.place]! % ((this.length || parent.cells.length) / 2));
    const x = near[at]!;
    const y = near[at + 1]!;
    for (let flip = 0; flip <= draws[DRAW.flips]! % MOST_FLIPS; flip++) {
      const draw = draws[DRAW.flip + flip]!;
      this.#flip(x + 2 * across(draw, FLIP_REACH), y + 2 * down(draw, FLIP_REACH));
    }
  }

  #flip(x: number, y: number): void {
    const { cells } = this;
    let at = 0;
    while (at < this.length && (cells[at] !== x || cells[at + 1] !== y)) at += 2;
    const isLive = at < this.length;
    this.length += isLive ? -2 : 2;
    cells[at] = isLive ? cells[this.length]! : x;
    cells[at + 1] = isLive ? cells[this.length + 1]! : y;
  }

  /** Halves the coordinates too. The identity goes last, since it overwrites what the others read. */
  #addImages(group: Int32Array): void {
    const { cells, length } = this;
    for (let g = group.length - 4; g >= 0; g -= 4) {
      for (let at = 0, to = (g / 4) * length; at < length; at += 2, to += 2) {
        const x = cells[at]!;
        const y = cells[at + 1]!;
        cells[to] = (x * group[g]! + y * group[g + 2]!) >> 1;
        cells[to + 1] = (x * group[g + 1]! + y * group[g + 3]!) >> 1;
      }
    }
    this.length *= group.length / 4;
  }
}
