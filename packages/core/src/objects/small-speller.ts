import { DIGITS, encodeGap, STRIP_HEIGHT } from './apgcode-digits.ts';

/** A row or a column is one word, and whole strips fit in it. */
const SIDE = 30;
const MOST_CHARACTERS = (SIDE / STRIP_HEIGHT) * (SIDE + 1);

const charactersOf = (text: string): number[] => Array.from(text, (character) => character.charCodeAt(0));
const DIGIT_CHARACTERS = Uint8Array.from(charactersOf(DIGITS));
const END_OF_STRIP = 'z'.charCodeAt(0);
/** For each run of empty columns: how many characters it takes, then those, a byte each. */
const GAPS = Int32Array.from({ length: SIDE }, (_, columns) => {
  const characters = charactersOf(encodeGap(columns));
  return characters.length | ((characters[0] ?? 0) << 8) | ((characters[1] ?? 0) << 16);
});

function bitCount(word: number): number {
  const pairs = word - ((word >> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/**
 * Finds the least spelling of a small object over its phases and orientations, without building the others.
 * Nearly every object is small, and a search names them by the hundred thousand.
 */
export class SmallSpeller {
  /** The columns read downwards and upwards, then the rows read rightwards and leftwards. */
  private readonly lines = new Int32Array(4 * SIDE);
  private width = 0;
  private height = 0;
  private best = new Uint8Array(MOST_CHARACTERS + 2);
  private bestLength = 0;
  private candidate = new Uint8Array(MOST_CHARACTERS + 2);

  beginObject(): void {
    this.bestLength = MOST_CHARACTERS + 1;
  }

  /** Takes the size of the phase's bounding box. False if that is too large. */
  beginPhase(width: number, height: number): boolean {
    if (width > SIDE || height > SIDE) return false;
    this.width = width;
    this.height = height;
    return true;
  }

  /** From the top left of the bounding box. */
  plot(x: number, y: number): void {
    const { lines } = this;
    lines[x]! |= 1 << y;
    lines[SIDE + x]! |= 1 << (this.height - 1 - y);
    lines[2 * SIDE + y]! |= 1 << x;
    lines[3 * SIDE + y]! |= 1 << (this.width - 1 - x);
  }

  endPhase(): void {
    const { lines } = this;
    for (let way = 0; way < 4; way++) {
      const first = way * SIDE;
      const columns = way < 2 ? this.width : this.height;
      const rows = way < 2 ? this.height : this.width;
      // The lines that cross these, read forwards and backwards.
      const forwards = (way < 2 ? 2 : 0) * SIDE;
      const downwards = way % 2 === 0 ? 1 : -1;
      const top = way % 2 === 0 ? 0 : rows - 1;
      if (this.lengthOf(forwards + top, downwards, rows) <= this.bestLength)
        this.offer(first, 1, columns, rows);
      if (this.lengthOf(forwards + SIDE + top, downwards, rows) <= this.bestLength)
        this.offer(first + columns - 1, -1, columns, rows);
    }
    for (let line = 0; line < this.width; line++) lines[line] = lines[SIDE + line] = 0;
    for (let line = 0; line < this.height; line++) lines[2 * SIDE + line] = lines[3 * SIDE + line] = 0;
  }

  /** `prefix` is all that comes before the spelling, such as `xs4_`. */
  code(prefix: string): string {
    // One flat string: a concatenation would be copied again when it is first hashed.
    const characters: number[] = [];
    for (let at = 0; at < prefix.length; at++) characters.push(prefix.charCodeAt(at));
    for (let at = 0; at < this.bestLength; at++) characters.push(this.best[at]!);
    return String.fromCharCode.apply(null, characters);
  }

  /** The length of a spelling, from its rows. Most are too long to be worth spelling. */
  private lengthOf(first: number, direction: number, rows: number): number {
    let length = -1;
    for (let row = 0; row < rows; ) {
      let live = 0;
      for (const end = Math.min(row + STRIP_HEIGHT, rows); row < end; row++)
        live |= this.lines[first + row * direction]!;
      // A gap takes one character, and from four columns on a second: mark its last column, and the one before.
      const gaps = (live >> 1) & ~live;
      const longGaps = gaps & ~((live << 1) | (live << 2) | (live << 3) | 7);
      length += 1 + bitCount(live | gaps | (longGaps >> 1));
    }
    return length;
  }

  private offer(first: number, direction: number, columns: number, rows: number): void {
    const { lines, candidate, best } = this;
    let length = 0;
    for (let top = 0; top < rows; top += STRIP_HEIGHT) {
      if (top > 0) candidate[length++] = END_OF_STRIP;
      for (let column = 0, gap = 0; column < columns; column++) {
        const digit = (lines[first + column * direction]! >> top) & 31;
        // No branch on the digit, which is unpredictable: it is always written, and kept only if it is not 0.
        const isKept = -digit >> 31;
        const spelt = GAPS[gap]!;
        candidate[length] = spelt >> 8;
        candidate[length + 1] = spelt >> 16;
        candidate[length + (spelt & 3)] = DIGIT_CHARACTERS[digit]!;
        length += ((spelt & 3) + 1) & isKept;
        gap = (gap + 1) & ~isKept;
      }
    }
    let lead = this.bestLength - length;
    for (let at = 0; lead === 0 && at < length; at++) lead = best[at]! - candidate[at]!;
    if (lead <= 0) return;
    this.best = candidate;
    this.bestLength = length;
    this.candidate = best;
  }
}
