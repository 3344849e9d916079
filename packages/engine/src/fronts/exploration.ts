import { writeRle } from '@knightlife/core';
import {
  DEEP_LAYERS,
  EMPTY_FRONT,
  FRONT_LIMITS,
  type FrontResult,
  type FrontSpec,
  type FrontUnit,
  MOST_SHORTEST_PATTERNS,
  type OpenFront,
} from '@knightlife/protocol';
import { type Echo, echoesAfter, echoesOf } from './echoes.ts';
import { firstLayers, isLeadingCopy } from './first-layer.ts';
import { lengthOfRows, patternOfRows } from './front-shape.ts';
import { readFront, writeFront, writeRows } from './front-text.ts';
import { Harvest } from './harvest.ts';
import type { NodeStack, OpenLayer } from './kernel/node-stack.ts';
import { type LayerTree, ROOT } from './layer-tree.ts';
import type { Strip } from './strip.ts';

/** A unit stops early once it has set aside this many fronts, or fronts of this many rows in all. */
const MOST_SET_ASIDE = { fronts: 2000, rows: 500_000 };

/** How far a unit follows a front: this many layers, or fewer if they would hold more than this many cells. */
const STRIDE = { layers: 128, cells: 4096 };

/** What a thread keeps from one unit of a search to the next. It carries nothing over but its allocations. */
export interface Workspace {
  readonly strip: Strip;
  readonly stack: NodeStack;
  readonly tree: LayerTree;
}

/** One unit's depth-first search. The kernel fills layers; this decides what becomes of each. */
export class Exploration {
  private readonly strip: Strip;
  private readonly stack: NodeStack;
  private readonly tree: LayerTree;
  private readonly echoes: Echo[];
  private readonly harvest: Harvest;
  private readonly layer: Float64Array;
  /**
   * A front is dropped if its state was met at least this many layers sooner. The survey needs just one way to each
   * state. A listing drops only what has a twin more than `slack` rows shorter, and the stagger at each end of a
   * pattern can hide `advance` rows of a difference in depth.
   */
  private readonly margin: number;
  /** The survey's fronts go back to the ledger at each multiple of this depth, so that no loop outlasts its comparisons. */
  private readonly stride: number;
  private readonly open: OpenFront[] = [];
  private openRows = 0;
  private maxLength: number;
  private nodes = 0;
  private deepNodes = 0;
  private latestDepth = 0;
  private isCut = false;
  private deepest = ROOT;

  constructor(
    { strip, stack, tree }: Workspace,
    spec: FrontSpec,
    private readonly unit: FrontUnit,
  ) {
    [this.strip, this.stack, this.tree] = [strip, stack, tree];
    this.echoes = echoesOf(strip);
    this.harvest = new Harvest(strip, spec.limit ?? MOST_SHORTEST_PATTERNS);
    this.layer = new Float64Array(strip.phases);
    this.margin = unit.listing ? unit.listing.slack + 2 * strip.advance + 1 : 0;
    this.stride = Math.min(STRIDE.layers, Math.floor(STRIDE.cells / (strip.columns * strip.phases)));
    this.maxLength = unit.listing?.length ?? spec.maxLength ?? FRONT_LIMITS.maxLength;
    stack.drain();
    tree.clear(2 ** this.echoes.length - 1);
  }

  run(): FrontResult {
    const { stack, unit } = this;
    let taken = 0;
    do {
      while (stack.isShort && taken < unit.fronts.length) this.begin(unit.fronts[taken++]!);
      const nodes = stack.expand(unit.budget - this.nodes);
      this.nodes += nodes;
      if (this.latestDepth > DEEP_LAYERS) this.deepNodes += nodes;
      for (let node = stack.takeFull(); node !== 0; node = stack.takeFull()) this.extend(node);
    } while ((!stack.isEmpty || taken < unit.fronts.length) && !this.mustStop());

    for (const { front, started } of stack.drain()) this.setAside(front, started);
    const { nodes, deepNodes, open, isCut } = this;
    return { nodes, deepNodes, taken, open, cut: isCut, ...this.harvest.result(), partial: this.partial() };
  }

  private mustStop(): boolean {
    const hasAnswer = this.unit.listing === null && this.harvest.shortest !== null;
    const hasMuchOpen = this.open.length >= MOST_SET_ASIDE.fronts || this.openRows >= MOST_SET_ASIDE.rows;
    return (
      this.nodes >= this.unit.budget || hasAnswer || hasMuchOpen || this.stack.isFull || this.tree.isFull
    );
  }

  private begin(text: string): void {
    const { strip, tree } = this;
    const { rows, started } = readFront(strip, text);
    let front = ROOT;
    for (let at = 0; at < rows.length; at += strip.phases) {
      this.layer.set(rows.slice(at, at + strip.phases));
      front = this.addLayer(front);
    }
    for (const layer of text === EMPTY_FRONT ? firstLayers(strip) : [started]) {
      this.stack.push(front, tree.rowsOf(front, strip.memory), layer, this.roomAfter(front));
    }
  }

  private addLayer(parent: number): number {
    return this.tree.add(parent, this.layer, echoesAfter(this.echoes, this.tree.echoes[parent]!, this.layer));
  }

  /** Only a listing looks ahead to its length: the survey must see a front cross it, to know that it cut one. */
  private roomAfter(front: number): number {
    return this.unit.listing ? this.maxLength - this.tree.depths[front]! : FRONT_LIMITS.maxLength;
  }

  private extend(node: number): void {
    const { strip, stack, tree, layer } = this;
    const parent = stack.frontOf(node);
    stack.readLayer(node, layer);
    if (parent === ROOT && !isLeadingCopy(strip, layer)) return;
    const front = this.addLayer(parent);
    const depth = (this.latestDepth = tree.depths[front]!);

    // The empty state is the start as well as the end, so it must be tested before repeats are.
    if (tree.blanks[front] === strip.memory) return this.finish(front);
    if (tree.repeats(front, this.margin)) return;
    if (tree.blanks[front] === 0 && depth > tree.depths[this.deepest]!) this.deepest = front;
    if (depth > this.maxLength && this.overruns(depth)) {
      this.isCut ||= this.unit.listing === null;
      return;
    }
    // Fronts of a shorter period loop and meet all the time, so the survey has the ledger compare every one.
    const isCompared = this.unit.listing === null && (tree.echoes[front] !== 0 || depth % this.stride === 0);
    if (isCompared) this.setAside(front, null);
    else stack.pushNext(node, front, this.roomAfter(front));
  }

  /** The first layer has a live cell in row 0 or above, so one in row `maxLength` makes a pattern too long. */
  private overruns(depth: number): boolean {
    return this.layer.some((row, phase) => row > 0 && depth - 1 - this.strip.leads[phase]! >= this.maxLength);
  }

  private finish(front: number): void {
    const { strip, tree, harvest } = this;
    if (tree.echoes[front] !== 0) {
      if (harvest.wantsOthers) harvest.addOther(tree.rowsOf(front));
      return;
    }
    const rows = tree.rowsOf(front);
    const length = lengthOfRows(strip, rows);
    const { listing } = this.unit;
    if (listing && length > this.maxLength) return;
    this.nodes += harvest.add(rows, length);
    if (listing) this.maxLength = Math.min(this.maxLength, length + listing.slack);
  }

  private setAside(front: number, started: OpenLayer | null): void {
    const { strip, tree } = this;
    const rows = tree.rowsOf(front);
    const state = started ? null : writeRows([...tree.rowsOf(front, strip.memory), tree.echoes[front]!]);
    this.open.push({ rows: writeFront({ rows, started }), depth: tree.depths[front]!, state });
    this.openRows += rows.length;
  }

  private partial(): FrontResult['partial'] {
    if (this.deepest === ROOT) return null;
    const pattern = patternOfRows(this.strip, this.tree.rowsOf(this.deepest));
    return { depth: this.tree.depths[this.deepest]!, rle: writeRle(pattern, this.strip.rule) };
  }
}
