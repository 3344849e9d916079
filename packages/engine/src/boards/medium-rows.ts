import { bitOf, MEDIUM } from '../circuit/board-shape.ts';
import { fits } from './placement.ts';

const SIDE = MEDIUM.side;
const WORD_OF_ROW = Int32Array.from({ length: SIDE }, (_, y) => bitOf(MEDIUM, 0, y) / 32);

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** From the lowest set bit to the highest. */
export function spanOf(bits: number): number {
  return 32 - Math.clz32(bits) - lowestBit(bits);
}

/** A copy of a medium board, one word to a row, in reading order. */
export class MediumRows {
  readonly rows = new Int32Array(SIDE);
  /** One bit for each row, and for each column, that has a live cell. */
  liveRows = 0;
  liveColumns = 0;
  private readonly words: Int32Array;

  constructor(words: Int32Array) {
    this.words = words;
  }

  read(address: number): void {
    const { words, rows } = this;
    let liveRows = 0;
    let liveColumns = 0;
    for (let y = 0; y < SIDE; y++) {
      const row = (rows[y] = words[(address >> 2) + WORD_OF_ROW[y]!]!);
      liveRows |= ((row | -row) >>> 31) << y;
      liveColumns |= row;
    }
    this.liveRows = liveRows;
    this.liveColumns = liveColumns;
  }

  /** Moves the pattern at an address to the middle of its board, unless it is too large to leave a margin. */
  recentre(address: number): boolean {
    this.read(address);
    const { words, rows, liveRows, liveColumns } = this;
    const size = { width: spanOf(liveColumns), height: spanOf(liveRows) };
    if (!fits(MEDIUM, size)) return false;
    const left = lowestBit(liveColumns);
    const inset = (SIDE - size.width) >> 1;
    const down = ((SIDE - size.height) >> 1) - lowestBit(liveRows);
    // Only empty rows wrap around.
    for (let y = 0; y < SIDE; y++)
      words[(address >> 2) + WORD_OF_ROW[(y + down) & (SIDE - 1)]!] = (rows[y]! >>> left) << inset;
    return true;
  }
}
