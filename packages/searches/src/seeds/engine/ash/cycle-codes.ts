import type { CellList } from './cycle-cells.ts';

const MOST = { patterns: 60_000, cells: 200 };

/** Remembers the objects of whole endings by one phase, which spares a long cycle the flood fill of all the others. */
export class CycleCodes {
  private readonly known = new Map<string, readonly string[]>();

  /** `phase` is in reading order, and is read before `split` is called. */
  codesOf(phase: CellList, split: () => readonly string[]): readonly string[] {
    const { cells, size } = phase;
    if (size > MOST.cells) return split();
    // A row is twice as long as a board is wide, so the steps from cell to cell give the shape.
    const steps = Array<number>(size - 1);
    for (let i = 1; i < size; i++) steps[i - 1] = cells[i]! - cells[i - 1]!;
    const shape = String.fromCharCode(...steps);
    let codes = this.known.get(shape);
    if (codes) return codes;
    if (this.known.size >= MOST.patterns) this.known.clear();
    this.known.set(shape, (codes = split()));
    return codes;
  }
}
