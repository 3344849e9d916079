import { packRows } from '../packed-rows.ts';
import type { Strip } from '../strip.ts';
import { type BatchKernel, compileKernel } from './batch-kernel.ts';
import { FLAGS, type NodeLayout, nodeLayoutOf } from './node-layout.ts';

/** Forks count up from here for each batch, and down for each node that is put at the bottom. */
const FIRST_FORK = 2 ** 16;

/** What is known of the first few of the strip's `choices`: the cells that are live, and those that may be. */
export interface OpenRows {
  readonly live: readonly number[];
  readonly maybe: readonly number[];
}

/** What a node needs to know of its front, besides the rows. */
export interface Growth {
  readonly front: number;
  /** How many layers are left in which rows with a lead of 0 may be live. */
  readonly room: number;
  /** Whether cells may be chosen beyond layer 0. */
  readonly choosesAhead: boolean;
}

/**
 * The stack of a unit, in the memory of a kernel compiled for one strip. A node is its address. Children take
 * their parent's place, so from the top down the nodes are in the order of a plain depth-first search.
 */
export class NodeStack {
  readonly layout: NodeLayout;
  readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  private readonly kernel: BatchKernel;
  /** Layers of which nothing is known. In the nth, only rows with a lead of at least n may be live. */
  private readonly newLayers: Uint8Array[];
  private top = 0;
  private earliestFork = 0;
  private latestFork = 0;
  private nextFull = 0;

  constructor(private readonly strip: Strip) {
    this.layout = nodeLayoutOf(strip);
    this.kernel = compileKernel(strip, this.layout);
    this.bytes = new Uint8Array(this.kernel.memory);
    this.words = new Int32Array(this.kernel.memory);
    this.newLayers = Array.from({ length: strip.advance + 2 }, (_, layer) =>
      packRows(strip, this.openRows(layer, 1)),
    );
  }

  get size(): number {
    return (this.top - this.kernel.map.stack) / this.layout.bytes;
  }

  get isFull(): boolean {
    return this.top >= this.kernel.map.stackLimit;
  }

  clear(): void {
    this.top = this.kernel.map.stack;
    this.earliestFork = this.latestFork = FIRST_FORK;
  }

  /** Replaces the top nodes, at most `LANES`, by their children. Each that `takeFull` then gives must be seen to. */
  expand(nodes: number): void {
    this.top = this.kernel.expand(this.top - nodes * this.layout.bytes, this.top, this.latestFork++);
    this.nextFull = this.kernel.map.full;
  }

  /** The next node whose layer 0 is decided and checked, to be advanced or dropped; 0 if there is none. */
  takeFull(): number {
    if (this.nextFull === this.words[this.kernel.map.fullEnd >> 2]) return 0;
    this.nextFull += 4;
    return this.words[(this.nextFull >> 2) - 1]!;
  }

  /** Counted from the bottom. */
  nodeAt(place: number): number {
    return this.kernel.map.stack + place * this.layout.bytes;
  }

  /** The node's front, as a place in the layer tree. */
  frontOf(node: number): number {
    return this.words[(node + this.layout.front) >> 2]!;
  }

  forkOf(node: number): number {
    return this.words[(node + this.layout.fork) >> 2]!;
  }

  hasFlag(node: number, flag: number): boolean {
    return (this.bytes[node + this.layout.flags]! & (1 << flag)) !== 0;
  }

  hasLiveCellAhead(node: number): boolean {
    const { live, layerBytes, maybe } = this.layout;
    return this.bytes.subarray(node + live + layerBytes, node + maybe).some((cells) => cells > 0);
  }

  /** The next batch that holds the node removes it. */
  drop(node: number): void {
    this.bytes[node + this.layout.flags] = 1 << FLAGS.isDropped;
  }

  /** Moves a full node one layer on. */
  advance(node: number, growth: Growth): void {
    const { ahead, flags, layerBytes } = this.layout;
    this.kernel.advance(node);
    const layer = this.newLayers[Math.min(Math.max(0, ahead - growth.room), this.newLayers.length - 1)]!;
    for (let at = 0; at < layerBytes; at++) this.bytes[node + flags - layerBytes + at] = layer[at]!;
    this.label(node, growth);
  }

  /** Puts a front at the bottom, given the rows of its last `memory` layers, unless what it started has no room. */
  begin(lastRows: readonly number[], started: OpenRows | null, growth: Growth): void {
    const { strip, layout } = this;
    const maybe: number[] = [];
    for (let layer = 0; layer < layout.ahead; layer++) maybe.push(...this.openRows(layer, growth.room));
    const live = maybe.map(() => 0);
    started?.live.forEach((row, at) => {
      const choice = strip.choices[at]!;
      live[choice] = row;
      if (maybe[choice]! > 0) maybe[choice] = started.maybe[at]!;
    });
    const packed = packRows(strip, [...lastRows, ...live, ...maybe]);
    if (packed.subarray(layout.live, layout.maybe).some((cells, at) => cells & ~packed[layout.maybe + at]!))
      return;

    const node = this.nodeAt(0);
    this.bytes.copyWithin(node + layout.bytes, node, this.top).set(packed, node);
    this.top += layout.bytes;
    this.words[(node + layout.fork) >> 2] = --this.earliestFork;
    this.label(node, growth);
  }

  private openRows(layer: number, room: number): number[] {
    const { phases, leads, fullRow } = this.strip;
    return leads.slice(0, phases).map((lead) => (layer - lead < room ? fullRow : 0));
  }

  private label(node: number, { front, choosesAhead }: Growth): void {
    this.bytes[node + this.layout.flags] = choosesAhead ? 1 << FLAGS.choosesAhead : 0;
    this.words[(node + this.layout.front) >> 2] = front;
  }
}
