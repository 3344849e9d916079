import { type LayerTree, ROOT } from './layer-tree.ts';

/** Most searches seldom repeat a state, so the table of them stays within the cache until it proves its worth. */
const SLOT_BITS = { first: 11, most: 20 };

/** A unit is repetitive once more than one in `share` of its fronts, and `least` in all, have repeated a state. */
const REPETITIVE = { share: 64, least: 8 };

/** The states that a unit has met. A newcomer takes the slot: forgetting a state only costs time. */
export class SeenStates {
  /** For each slot a front, negated unless it is followed in full, and its hash. */
  private readonly slots = new Int32Array(2 << SLOT_BITS.most);
  private bits = SLOT_BITS.first;
  private met = 0;
  private repeated = 0;

  constructor(private readonly tree: LayerTree) {}

  get isRepetitive(): boolean {
    return this.repeated >= REPETITIVE.least && this.repeated * REPETITIVE.share > this.met;
  }

  clear(): void {
    this.slots.fill(ROOT, 0, 2 << this.bits);
    this.bits = SLOT_BITS.first;
    this.met = this.repeated = 0;
  }

  /**
   * Whether a front with exactly this state was met at least `margin` layers sooner. Remembers this one if not.
   *
   * A shorter front shows that this one begins no shortest pattern, whatever becomes of it. One of the same depth
   * stands in for this one only if it `isWhole`: followed in every way, with no cell chosen beyond it.
   */
  repeats(front: number, isWhole: boolean, margin: number): boolean {
    const { tree, slots } = this;
    const hash = Math.imul(tree.stateHashes[front]! + tree.echoes[front]!, 0x85ebca6b);
    const slot = 2 * (hash >>> (32 - this.bits));
    const wasWhole = slots[slot]! > ROOT;
    const known = Math.abs(slots[slot]!);
    this.met++;
    if (known !== ROOT && slots[slot + 1] === hash) {
      const lead = tree.depths[front]! - tree.depths[known]!;
      // The same front comes once for each choice of the cells beyond it.
      const isAgain = lead === 0 && tree.pathHashes[front] === tree.pathHashes[known];
      if ((wasWhole || !isAgain) && tree.haveOneState(known, front)) {
        if (!isAgain && ++this.repeated > 2 ** this.bits / 8 && this.bits < SLOT_BITS.most) this.bits++;
        if (lead > 0 || (lead === 0 && wasWhole)) return lead >= margin;
      }
    }
    slots[slot] = isWhole ? front : -front;
    slots[slot + 1] = hash;
    return false;
  }
}
