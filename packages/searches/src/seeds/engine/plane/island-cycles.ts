import {
  boundingBox,
  type Cell,
  displacement,
  type Motion,
  objectsOf,
  type Pattern,
  patternOf,
  reachOf,
  type Rule,
} from '@knightlife/core';
import type { AshSplitter } from '../ash/ash-splitter.ts';
import { CellReader } from '../ash/cell-reader.ts';
import { firstPhaseOf } from '../ash/cycle-cells.ts';
import type { BoardKernel } from '../boards/board-kernel.ts';
import { LARGE_BOARD, UNSETTLED } from '../boards/memory-map.ts';
import { drawPattern, WIDEST_MARGIN } from '../boards/placement.ts';
import { X_MASK, Y_SHIFT } from './tiled-plane.ts';

/** Along one axis, the cells and their neighbours lie from `low + speed * g` to `high + speed * g` at generation g. */
export interface Extent {
  readonly low: number;
  readonly high: number;
  readonly speed: number;
}

/** What an island does alone. All places are from the corner of its first phase. */
export interface IslandCycle extends Motion {
  /** As cells of the plane. */
  readonly phases: readonly Int32Array[];
  /** One that is not has just the two phases in which the islands were found to share no neighbour. */
  readonly isRestless: boolean;
  readonly mostPopulation: number;
  readonly x: Extent;
  readonly y: Extent;
  readonly codes: readonly string[];
}

export interface Island {
  readonly cells: readonly number[];
  readonly left: number;
  readonly top: number;
  readonly cycle: IslandCycle;
  /** The generation in which it was taken off the plane, which is the last that logs its changes; or Infinity. */
  takenAt: number;
}

/** Longer periods are left to core. */
const MAX_PERIOD = 128;
const MAX_SHAPES = 30_000;
/** Added to every extent, to be on the safe side of rounding. */
const SLACK = 0.25;
const SHAPE_SHIFT = Math.log2(LARGE_BOARD.shape.side);
const TINY_SIDE = 5;

/** A character for each cell, `y << 6 | x`, in order. */
function shapeOf(cells: readonly number[], corner: number): string {
  const characters: number[] = [];
  for (const cell of cells) {
    const character = (((cell - corner) >> Y_SHIFT) << SHAPE_SHIFT) + ((cell - corner) & X_MASK);
    // An insertion sort, since a call of `sort` costs more than a few cells do.
    let at = characters.push(character) - 1;
    for (; at > 0 && characters[at - 1]! > character; at--) characters[at] = characters[at - 1]!;
    characters[at] = character;
  }
  return String.fromCharCode.apply(null, characters);
}

/** Most islands are so small that a number can have a bit for each place. */
function tinyShapeOf(cells: readonly number[], corner: number): number {
  let shape = 0;
  for (const cell of cells)
    shape |= 1 << (((cell - corner) >> Y_SHIFT) * TINY_SIDE + ((cell - corner) & X_MASK));
  return shape;
}

/** Runs islands alone on the large board, and remembers which shapes are periodic. */
export class IslandCycles {
  private readonly rule: Rule;
  private readonly kernel: BoardKernel;
  private readonly splitter: AshSplitter;
  private readonly reader: CellReader;
  private readonly byShape = new Map<string | number, IslandCycle | null>();

  constructor(rule: Rule, kernel: BoardKernel, splitter: AshSplitter) {
    this.rule = rule;
    this.kernel = kernel;
    this.splitter = splitter;
    this.reader = new CellReader(kernel.words);
  }

  /** Null unless these cells of the plane are periodic on the board, and span at most `side` rows and columns. */
  identify(
    cells: readonly number[],
    side: number = LARGE_BOARD.shape.side - 2 * WIDEST_MARGIN,
  ): Island | null {
    let left = X_MASK;
    let top = X_MASK;
    let right = 0;
    let bottom = 0;
    for (let at = 0; at < cells.length; at++) {
      left = Math.min(left, cells[at]! & X_MASK);
      right = Math.max(right, cells[at]! & X_MASK);
      top = Math.min(top, cells[at]! >> Y_SHIFT);
      bottom = Math.max(bottom, cells[at]! >> Y_SHIFT);
    }
    const span = Math.max(right - left, bottom - top) + 1;
    if (span > side) return null;
    const corner = (top << Y_SHIFT) + left;
    const shape = span <= TINY_SIDE ? tinyShapeOf(cells, corner) : shapeOf(cells, corner);
    let cycle = this.byShape.get(shape);
    if (cycle === undefined) {
      if (this.byShape.size >= MAX_SHAPES) this.byShape.clear();
      cycle = this.cycleOf(cells.map((cell): Cell => [(cell & X_MASK) - left, (cell >> Y_SHIFT) - top]));
      this.byShape.set(shape, cycle);
    }
    return cycle && { cells, left, top, cycle, takenAt: Infinity };
  }

  private cycleOf(cells: Cell[]): IslandCycle | null {
    const pattern = patternOf(cells);
    const { kernel, rule } = this;
    const { history, stride } = LARGE_BOARD;
    drawPattern(kernel.words, LARGE_BOARD, pattern, boundingBox(pattern));
    const reached = kernel.runLarge(history, MAX_PERIOD);
    const outcome = kernel.words[LARGE_BOARD.outcome >> 2]!;
    if (outcome !== UNSETTLED && reached > 0) return null;
    const phaseAt = (generation: number): Pattern =>
      firstPhaseOf(this.reader.read(LARGE_BOARD, history + generation * stride));
    for (let period = 1; period <= Math.max(reached, outcome); period++) {
      if (kernel.populationOfLarge(history + period * stride) !== pattern.length) continue;
      const moved = displacement(phaseAt(0), phaseAt(period));
      if (!moved) continue;
      const motion = { period, dx: moved.dx, dy: moved.dy };
      const codes =
        moved.dx === 0 && moved.dy === 0
          ? this.splitter.codesOf({ board: LARGE_BOARD, cycle: history, outcome: period })
          : objectsOf(pattern, rule, motion).map(({ code }) => code);
      return describe(
        Array.from({ length: period }, (_, at) => phaseAt(at)),
        motion,
        rule,
        codes,
      );
    }
    return null;
  }
}

function describe(
  phases: readonly Pattern[],
  { period, dx, dy }: Motion,
  rule: Rule,
  codes: readonly string[],
): IslandCycle {
  const boxes = phases.map(boundingBox);
  const corner = boxes[0]!;
  const margin = reachOf(rule) + SLACK;
  const extent = (start: 'x' | 'y', size: 'width' | 'height', speed: number): Extent => {
    const starts = boxes.map((box, generation) => box[start] - corner[start] - speed * generation);
    const ends = starts.map((first, generation) => first + boxes[generation]![size] - 1);
    return { low: Math.min(...starts) - margin, high: Math.max(...ends) + margin, speed };
  };
  return {
    period,
    dx,
    dy,
    codes,
    isRestless: period > 2 || dx !== 0 || dy !== 0,
    phases: phases.map((phase) =>
      Int32Array.from(phase, ([x, y]) => ((y - corner.y) << Y_SHIFT) + x - corner.x),
    ),
    mostPopulation: Math.max(...phases.map((phase) => phase.length)),
    x: extent('x', 'width', dx / period),
    y: extent('y', 'height', dy / period),
  };
}
