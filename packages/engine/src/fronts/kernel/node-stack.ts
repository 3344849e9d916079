import { instantiate, MemoryPlan, type WasmFunction } from '../../wasm/module.ts';
import type { Strip } from '../strip.ts';
import { writeAdvance } from './advance-code.ts';
import { FULL_LAYER_BATCH, type StackMap, writeExpand } from './expand-code.ts';
import { type NodeLayout, nodeLayoutOf } from './node-layout.ts';

const MOST_NODES = 8192;

/** A layer in the making: for each of the strip's `choices`, the cells that are live and those that may be. */
export interface OpenLayer {
  readonly live: readonly number[];
  readonly maybe: readonly number[];
}

/** The depth-first stack of a unit, in the memory of a kernel compiled for one strip. A node is its address. */
export class NodeStack {
  private readonly layout: NodeLayout;
  private readonly map: StackMap;
  private readonly kernel: Record<'expand' | 'advance', WasmFunction>;
  private readonly halves: Uint16Array;
  private readonly words: Int32Array;
  private readonly rowHalves: number;
  private readonly rowScale: number;
  private top: number;
  private nextFull = 0;
  private fullEnd = 0;

  constructor(private readonly strip: Strip) {
    const layout = (this.layout = nodeLayoutOf(strip));
    const { bytes, lanes } = layout;
    const plan = new MemoryPlan();
    const spare = FULL_LAYER_BATCH + 2 * lanes.count;
    const [ends, discard, full] = [plan.reserve(8), plan.reserve(bytes), plan.reserve(spare * bytes)];
    const floor = plan.reserve((lanes.count + MOST_NODES + spare) * bytes);
    const stack = (this.top = floor + lanes.count * bytes);
    const shelf = plan.reserve(16 * (bytes + 16 * layout.liveAt(layout.ahead)));
    this.map = { shelf, ends, discard, full, stack, stackLimit: stack + MOST_NODES * bytes };
    const { functions, memory } = instantiate(plan.bytes, {
      expand: (body) => writeExpand(body, strip, layout, this.map),
      advance: (body) => writeAdvance(body, layout),
    });
    this.kernel = { expand: functions.expand, advance: functions.advance };
    this.halves = new Uint16Array(memory.buffer);
    this.words = new Int32Array(memory.buffer);
    this.rowHalves = lanes.bits / 16;
    this.rowScale = 2 ** layout.margin;
    // Live, and yet not maybe.
    for (let node = floor; node < stack; node += bytes) this.write(node, layout.liveAt(0), 1);
  }

  get isEmpty(): boolean {
    return this.top === this.map.stack;
  }

  /** Another node would fill lanes that are idle. */
  get isShort(): boolean {
    return this.top < this.map.stack + this.layout.lanes.count * this.layout.bytes;
  }

  get isFull(): boolean {
    return this.top >= this.map.stackLimit;
  }

  /** Returns how many nodes it replaced by their children. Those with a full layer then await `takeFull`. */
  expand(budget: number): number {
    const ends = this.map.ends >> 2;
    this.words[ends] = this.top;
    const { bytes } = this.layout;
    const nodes = this.kernel.expand(Math.min(budget * bytes, 2 ** 30)) / bytes;
    this.top = this.words[ends]!;
    this.fullEnd = this.words[ends + 1]!;
    this.nextFull = this.map.full;
    return nodes;
  }

  /** The next node whose layer 0 is decided and checked, or 0 if there is none. */
  takeFull(): number {
    if (this.nextFull === this.fullEnd) return 0;
    return (this.nextFull += this.layout.bytes) - this.layout.bytes;
  }

  /** The node's front, as a place in the layer tree. */
  frontOf(node: number): number {
    return this.words[((node + this.layout.bytes) >> 2) - 1]!;
  }

  readLayer(node: number, into: Float64Array): void {
    const first = this.strip.memory * into.length;
    for (let phase = 0; phase < into.length; phase++) into[phase] = this.read(node, first + phase);
  }

  /** Pushes a full node again, one layer on. `room` layers are left in which rows with a lead of 0 may be live. */
  pushNext(node: number, front: number, room: number): void {
    this.kernel.advance(node, this.top);
    if (room < this.layout.ahead) this.openLayer(this.layout.ahead - 1, room);
    this.commit(front);
  }

  /** Pushes a front, given the rows of its last `memory` layers and what is decided of the next. */
  push(front: number, lastRows: readonly number[], started: OpenLayer | null, room: number): void {
    const { ahead, liveAt, maybeAt } = this.layout;
    lastRows.forEach((row, at) => this.write(this.top, at, row));
    for (let layer = 0; layer < ahead; layer++) this.openLayer(layer, room);
    const { choices } = this.strip;
    started?.live.forEach((row, at) => this.write(this.top, liveAt(0) + choices[at]!, row));
    started?.maybe.forEach((row, at) => {
      const hasRoom = this.read(this.top, maybeAt(0) + choices[at]!) > 0;
      if (hasRoom) this.write(this.top, maybeAt(0) + choices[at]!, row);
    });
    this.commit(front);
  }

  /** Empties the stack, and returns what was on it from the bottom up. */
  drain(): { front: number; started: OpenLayer }[] {
    const { bytes, liveAt, maybeAt } = this.layout;
    const nodes = Array.from(
      { length: (this.top - this.map.stack) / bytes },
      (_, at) => this.map.stack + at * bytes,
    );
    this.top = this.map.stack;
    return nodes.map((node) => {
      const layerAt = (first: number): number[] =>
        this.strip.choices.map((row) => this.read(node, first + row));
      return { front: this.frontOf(node), started: { live: layerAt(liveAt(0)), maybe: layerAt(maybeAt(0)) } };
    });
  }

  private openLayer(layer: number, room: number): void {
    const { phases, leads, memory } = this.strip;
    const { ahead, openRows } = this.layout;
    for (let phase = 0; phase < phases; phase++) {
      const at = (memory + layer) * phases + phase;
      this.write(this.top, at, 0);
      this.write(this.top, at + ahead * phases, layer - leads[phase]! < room ? openRows[phase]! : 0);
    }
  }

  private commit(front: number): void {
    this.top += this.layout.bytes;
    this.words[(this.top >> 2) - 1] = front;
  }

  private read(node: number, at: number): number {
    const first = (node >> 1) + at * this.rowHalves;
    let row = 0;
    for (let half = this.rowHalves - 1; half >= 0; half--) row = row * 0x10000 + this.halves[first + half]!;
    return row / this.rowScale;
  }

  private write(node: number, at: number, row: number): void {
    const first = (node >> 1) + at * this.rowHalves;
    let rest = row * this.rowScale;
    for (let half = 0; half < this.rowHalves; half++, rest /= 0x10000) this.halves[first + half] = rest;
  }
}
