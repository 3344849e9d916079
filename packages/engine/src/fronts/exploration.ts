import { writeRle } from '@knightlife/core';
import {
  DEEP_LAYERS,
  EMPTY_FRONT,
  ENGINE_VERSION,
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
import { FLAGS, LANES } from './kernel/node-layout.ts';
import type { Growth, NodeStack, OpenRows } from './kernel/node-stack.ts';
import { type LayerTree, ROOT } from './layer-tree.ts';
import { leftoversOf } from './leftovers.ts';
import { layerBytesOf, packRows } from './packed-rows.ts';
import type { SeenStates } from './seen-states.ts';
import { chosenLayersOf, type Strip } from './strip.ts';

/** A unit stops early once it has set aside this many fronts, or fronts of this many rows in all. */
const MOST_SET_ASIDE = { fronts: 2000, rows: 500_000 };

/** How far a unit follows a front: this many layers, or fewer if they would hold more than this many cells. */
const STRIDE = { layers: 128, cells: 4096 };

/** A unit with a small budget uses fewer lanes, so that what it leaves undone is a small share of its work. */
const LEAST_BATCHES = 512;

/** What a thread keeps from one unit of a search to the next. It carries nothing over but its allocations. */
export interface Workspace {
  readonly strip: Strip;
  readonly stack: NodeStack;
  readonly tree: LayerTree;
  readonly seen: SeenStates;
}

/** One unit's depth-first search. The kernel fills layers; this decides what becomes of each. */
export class Exploration {
  private readonly strip: Strip;
  private readonly stack: NodeStack;
  private readonly tree: LayerTree;
  private readonly seen: SeenStates;
  private readonly echoes: Echo[];
  private readonly harvest: Harvest;
  /**
   * A front is dropped if its state was met at least this many layers sooner. The survey needs just one way to each
   * state. A listing drops only what has a twin more than `slack` rows shorter, and the stagger at each end of a
   * pattern can hide `advance` rows of a difference in depth.
   */
  private readonly margin: number;
  /** The survey's fronts go back to the ledger at each multiple of this depth, so that no loop outlasts its comparisons. */
  private readonly stride: number;
  private readonly chosenLayers: number;
  private readonly open: OpenFront[] = [];
  private openRows = 0;
  private maxLength: number;
  private nodes = 0;
  private deepNodes = 0;
  private latestDepth = 0;
  private isCut = false;
  private deepest = ROOT;

  constructor(
    { strip, stack, tree, seen }: Workspace,
    spec: FrontSpec,
    private readonly unit: FrontUnit,
  ) {
    [this.strip, this.stack, this.tree, this.seen] = [strip, stack, tree, seen];
    this.echoes = echoesOf(strip);
    this.harvest = new Harvest(strip, spec.limit ?? MOST_SHORTEST_PATTERNS);
    this.margin = unit.listing ? unit.listing.slack + 2 * strip.advance + 1 : 0;
    this.stride = Math.min(STRIDE.layers, Math.floor(STRIDE.cells / (strip.columns * strip.phases)));
    this.chosenLayers = chosenLayersOf(strip);
    this.maxLength = unit.listing?.length ?? spec.maxLength ?? FRONT_LIMITS.maxLength;
    stack.clear();
    seen.clear();
    tree.clear(2 ** this.echoes.length - 1);
  }

  run(): FrontResult {
    const { strip, stack, tree, unit } = this;
    const lanes = Math.min(Math.ceil(unit.budget / LEAST_BATCHES), LANES);
    let taken = 0;
    do {
      // One front may soon fill the lanes by itself, so they are begun a few at a time.
      const most = Math.min(unit.fronts.length, taken + 1 + (taken >> 2));
      while (taken < most && stack.size < lanes && !tree.isFull) this.begin(unit.fronts[taken++]!);
      this.expand(Math.min(stack.size, lanes));
    } while ((stack.size > 0 || taken < unit.fronts.length) && !this.mustStop());

    for (const { front, started } of leftoversOf(strip, stack, tree)) this.setAside(front, started);
    const { nodes, deepNodes, open, isCut } = this;
    return {
      nodes,
      deepNodes,
      taken,
      open,
      cut: isCut,
      ...this.harvest.result(),
      partial: this.partial(),
      engine: ENGINE_VERSION,
    };
  }

  private expand(nodes: number): void {
    const { stack } = this;
    stack.expand(nodes);
    this.nodes += nodes;
    if (this.latestDepth > DEEP_LAYERS) this.deepNodes += nodes;
    for (let node = stack.takeFull(); node !== 0; node = stack.takeFull()) {
      const front = this.addLayer(stack.frontOf(node), stack.bytes, node + stack.layout.live);
      if (stack.hasFlag(node, FLAGS.choosesAhead)) this.tree.chosenAhead[front] = this.chosenLayers - 1;
      if (this.goesOn(front, node)) stack.advance(node, this.growthOf(front));
      else stack.drop(node);
    }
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
    const layers = packRows(strip, rows);
    let front = ROOT;
    for (let at = 0; at < layers.length; at += layerBytesOf(strip)) front = this.addLayer(front, layers, at);
    if (started) tree.chosenAhead[front] = this.chosenLayers;
    for (const start of text === EMPTY_FRONT ? firstLayers(strip) : [started]) {
      this.stack.begin(tree.rowsOf(front, strip.memory), start, this.growthOf(front));
    }
  }

  private addLayer(parent: number, bytes: Uint8Array, start: number): number {
    const { tree } = this;
    const front = tree.add(parent, bytes, start);
    const echoes = tree.echoes[front]!;
    if (echoes !== 0) tree.echoes[front] = echoesAfter(this.echoes, echoes, tree.rowsOf(front, 1));
    return front;
  }

  /**
   * Only a listing looks ahead to its length: the survey must see a front cross it, to know that it cut one.
   *
   * Choosing cells beyond the layer being filled saves most of the nodes, but then a front comes many times over,
   * and none of these can stand in for another with its state. So the survey does without it where states repeat.
   */
  private growthOf(front: number): Growth {
    const { tree, seen } = this;
    if (this.unit.listing) return { front, room: this.maxLength - tree.depths[front]!, choosesAhead: true };
    return {
      front,
      room: FRONT_LIMITS.maxLength,
      choosesAhead: tree.echoes[front] === 0 && !seen.isRepetitive,
    };
  }

  /** Whether the front that a node has just made is to grow further in this unit. */
  private goesOn(front: number, node: number): boolean {
    const { strip, stack, tree } = this;
    const depth = (this.latestDepth = tree.depths[front]!);
    if (depth === 1 && !isLeadingCopy(strip, tree.rowsOf(front))) return false;

    // The empty state is the start as well as the end, so it must be tested before repeats are.
    if (tree.blanks[front] === strip.memory) {
      if (!stack.hasLiveCellAhead(node)) this.finish(front);
      return false;
    }
    // Fronts of a shorter period loop and meet all the time, so the survey has the ledger compare every one.
    const isCompared = this.unit.listing === null && (tree.echoes[front] !== 0 || depth % this.stride === 0);
    if (this.seen.repeats(front, isCompared || tree.chosenAhead[front] === 0, this.margin)) return false;
    if (tree.blanks[front] === 0 && depth > tree.depths[this.deepest]!) this.deepest = front;
    if (depth > this.maxLength && this.overruns(front)) {
      this.isCut ||= this.unit.listing === null;
      return false;
    }
    if (isCompared) this.setAside(front, null);
    return !isCompared;
  }

  /** The first layer has a live cell in row 0 or above, so one in row `maxLength` makes a pattern too long. */
  private overruns(front: number): boolean {
    const { tree, strip, maxLength } = this;
    return tree
      .rowsOf(front, 1)
      .some((row, phase) => row > 0 && tree.depths[front]! - 1 - strip.leads[phase]! >= maxLength);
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

  private setAside(front: number, started: OpenRows | null): void {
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
