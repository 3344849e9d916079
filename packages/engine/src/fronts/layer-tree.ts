import type { Strip } from './strip.ts';

const TREE_BYTES = 64 * 2 ** 20;
const MOST_FRONTS = 2 ** 21;

/** Most searches seldom repeat a state, so the table of them stays within the cache until it proves its worth. */
const SEEN_BITS = { first: 11, most: 20 };

/** The front with no layers. It is its own parent, and its layer is blank, like all that lies ahead of it. */
export const ROOT = 0;

/** The fronts that a unit has met, each a number: a parent and one more layer. */
export class LayerTree {
  readonly depths: Int32Array;
  /** How many blank layers each front ends with. */
  readonly blanks: Uint8Array;
  /** A bit for each shorter period that the front still has. */
  readonly echoes: Uint8Array;
  private readonly parents: Int32Array;
  private readonly rows: Float64Array;
  private readonly hashes: Int32Array;
  /** A front and its hash for each slot. A newcomer takes the slot: forgetting a state only costs time. */
  private readonly seen = new Int32Array(2 << SEEN_BITS.most);
  private seenBits = SEEN_BITS.first;
  private repeated = 0;
  private size = 1;

  constructor(private readonly strip: Strip) {
    const capacity = Math.min(MOST_FRONTS, Math.floor(TREE_BYTES / (14 + 8 * strip.phases)));
    this.depths = new Int32Array(capacity);
    this.blanks = new Uint8Array(capacity);
    this.echoes = new Uint8Array(capacity);
    this.parents = new Int32Array(capacity);
    this.hashes = new Int32Array(capacity);
    this.rows = new Float64Array(capacity * strip.phases);
  }

  /** Less room is left than a few of the longest fronts take. */
  get isFull(): boolean {
    return this.size > this.depths.length - 2 ** 15;
  }

  clear(rootEchoes: number): void {
    this.size = 1;
    this.echoes[ROOT] = rootEchoes;
    this.seen.fill(ROOT, 0, 2 << this.seenBits);
    this.seenBits = SEEN_BITS.first;
    this.repeated = 0;
  }

  add(parent: number, layer: ArrayLike<number>, echoes: number): number {
    const front = this.size++;
    let hash = 0;
    let sum = 0;
    for (let phase = 0; phase < layer.length; phase++) {
      const row = (this.rows[front * layer.length + phase] = layer[phase]!);
      hash = Math.imul(hash ^ row ^ (row / 2 ** 29), 0x9e3779b1);
      hash ^= hash >>> 15;
      sum += row;
    }
    this.parents[front] = parent;
    this.hashes[front] = hash;
    this.depths[front] = this.depths[parent]! + 1;
    this.blanks[front] = sum === 0 ? this.blanks[parent]! + 1 : 0;
    this.echoes[front] = echoes;
    return front;
  }

  /** Whether a front with exactly this state was met at least `margin` layers sooner. Remembers this one if not. */
  repeats(front: number, margin: number): boolean {
    let hash = this.echoes[front]!;
    for (let back = 0, at = front; back < this.strip.memory; back++, at = this.parents[at]!) {
      hash = Math.imul(hash + this.hashes[at]!, 0x85ebca6b) ^ (hash >>> 13);
    }
    const slot = 2 * (hash >>> (32 - this.seenBits));
    const known = this.seen[slot]!;
    if (known !== ROOT && this.seen[slot + 1] === hash && this.haveOneState(known, front)) {
      const lead = this.depths[front]! - this.depths[known]!;
      if (++this.repeated > 2 ** this.seenBits / 8 && this.seenBits < SEEN_BITS.most) this.seenBits++;
      if (lead >= 0) return lead >= margin;
    }
    this.seen[slot] = front;
    this.seen[slot + 1] = hash;
    return false;
  }

  /** The rows of the front's last `count` layers, layer by layer. */
  rowsOf(front: number, count: number = this.depths[front]!): number[] {
    const { phases } = this.strip;
    const rows: number[] = [];
    for (let back = 0, at = front; back < count; back++, at = this.parents[at]!) {
      for (let phase = phases - 1; phase >= 0; phase--) rows.push(this.rows[at * phases + phase]!);
    }
    return rows.reverse();
  }

  private haveOneState(first: number, second: number): boolean {
    const { phases, memory } = this.strip;
    for (
      let back = 0, a = first, b = second;
      back < memory;
      back++, a = this.parents[a]!, b = this.parents[b]!
    ) {
      for (let phase = 0; phase < phases; phase++) {
        if (this.rows[a * phases + phase] !== this.rows[b * phases + phase]) return false;
      }
    }
    return this.echoes[first] === this.echoes[second];
  }
}
