import { layerBytesOf, unpackRow } from './packed-rows.ts';
import type { Strip } from './strip.ts';

const TREE_BYTES = 64 * 2 ** 20;
const MOST_FRONTS = 2 ** 21;

/** The front with no layers. It is its own parent, and its layer is blank, like all that lies ahead of it. */
export const ROOT = 0;

/** The fronts that a unit has met, each a number: a parent and one more layer. */
export class LayerTree {
  readonly depths: Int32Array;
  /** How many blank layers each front ends with. */
  readonly blanks: Uint8Array;
  /** A bit for each shorter period that the front still has. A new front starts with its parent's. */
  readonly echoes: Uint8Array;
  /** A hash of the front's last `memory` layers, and one of them all. */
  readonly stateHashes: Int32Array;
  readonly pathHashes: Int32Array;
  /** How many of the layers after the front may hold cells that were chosen before it was whole. */
  readonly chosenAhead: Uint8Array;
  /** The last layer of each front, packed. */
  readonly layers: Uint8Array;
  private readonly parents: Int32Array;
  private readonly layerBytes: number;
  private size = 1;

  constructor(private readonly strip: Strip) {
    this.layerBytes = layerBytesOf(strip);
    const capacity = Math.min(MOST_FRONTS, Math.floor(TREE_BYTES / (19 + this.layerBytes)));
    this.depths = new Int32Array(capacity);
    this.blanks = new Uint8Array(capacity);
    this.echoes = new Uint8Array(capacity);
    this.chosenAhead = new Uint8Array(capacity);
    this.stateHashes = new Int32Array(capacity);
    this.pathHashes = new Int32Array(capacity);
    this.parents = new Int32Array(capacity);
    this.layers = new Uint8Array(capacity * this.layerBytes);
  }

  /** Less room is left than a few of the longest fronts take. */
  get isFull(): boolean {
    return this.size > this.depths.length - 2 ** 15;
  }

  clear(rootEchoes: number): void {
    this.size = 1;
    this.echoes[ROOT] = rootEchoes;
    this.chosenAhead[ROOT] = 0;
  }

  /** Adds the packed layer that lies at `start`. */
  add(parent: number, bytes: Uint8Array, start: number): number {
    const { layerBytes, layers } = this;
    const front = this.size++;
    let hash = 0;
    let cells = 0;
    for (let at = 0; at < layerBytes; at++) {
      const byte = (layers[front * layerBytes + at] = bytes[start + at]!);
      hash = Math.imul(hash ^ byte, 0x9e3779b1);
      hash ^= hash >>> 15;
      cells |= byte;
    }
    this.parents[front] = parent;
    this.depths[front] = this.depths[parent]! + 1;
    this.blanks[front] = cells === 0 ? this.blanks[parent]! + 1 : 0;
    this.echoes[front] = this.echoes[parent]!;
    this.chosenAhead[front] = Math.max(0, this.chosenAhead[parent]! - 1);
    // After `memory` shifts, nothing is left of a layer's hash.
    this.stateHashes[front] = (this.stateHashes[parent]! << (32 / this.strip.memory)) ^ hash;
    this.pathHashes[front] = Math.imul(this.pathHashes[parent]!, 0x85ebca6b) ^ hash;
    return front;
  }

  /** The rows of the front's last `count` layers, layer by layer. */
  rowsOf(front: number, count: number = this.depths[front]!): number[] {
    const { strip, layers, layerBytes } = this;
    const rows: number[] = [];
    for (let back = 0, at = front; back < count; back++, at = this.parents[at]!) {
      for (let phase = strip.phases - 1; phase >= 0; phase--)
        rows.push(unpackRow(strip, layers, at * layerBytes, phase));
    }
    return rows.reverse();
  }

  /** The front's first `depth` layers, or all of it if it has no more. */
  startOf(front: number, depth: number): number {
    let start = front;
    while (this.depths[start]! > depth) start = this.parents[start]!;
    return start;
  }

  /** The longest front from which both grew. */
  commonStart(first: number, second: number): number {
    let a = this.startOf(first, this.depths[second]!);
    let b = this.startOf(second, this.depths[a]!);
    while (a !== b) [a, b] = [this.parents[a]!, this.parents[b]!];
    return a;
  }

  haveOneState(first: number, second: number): boolean {
    const { layers, layerBytes, parents } = this;
    for (
      let back = 0, a = first, b = second;
      back < this.strip.memory;
      back++, a = parents[a]!, b = parents[b]!
    ) {
      for (let at = 0; at < layerBytes; at++) {
        if (layers[a * layerBytes + at] !== layers[b * layerBytes + at]) return false;
      }
    }
    return this.echoes[first] === this.echoes[second];
  }
}
