import {
  type CellList,
  COORDINATE_MASK,
  later,
  MAX_PERIOD,
  PHASE,
  PHASE_SHIFT,
  ROW_SHIFT,
} from './cycle-cells.ts';

// A twin of core's `apgcodeOf` for objects that stay in place on a board. It builds only the winning string.

const SIDE = 64;
const STRIP_HEIGHT = 5;
const STRIPS = Math.ceil(SIDE / STRIP_HEIGHT);
const DIGITS = new TextEncoder().encode('0123456789abcdefghijklmnopqrstuvwxyz');
const [ZERO, W, X, Y, Z] = new TextEncoder().encode('0wxyz');
const LONGEST_GAP = 39;

const isMember = new Uint8Array(MAX_PERIOD * PHASE);
const xs = new Int32Array(SIDE * SIDE);
const ys = new Int32Array(SIDE * SIDE);
/** The digit of each column of each strip. All zero between calls. */
const columns = new Uint8Array(STRIPS * SIDE);
let best = { text: new Uint8Array(STRIPS * (SIDE + 1)), length: 0 };
let candidate = { text: new Uint8Array(STRIPS * (SIDE + 1)), length: 0 };

/** The least period of an object that is part of a cycle of `period` phases. */
export function leastPeriodOf({ cells, size }: CellList, period: number): number {
  if (period === 1) return 1;
  for (let i = 0; i < size; i++) isMember[cells[i]!] = 1;
  let least = 1;
  for (; least < period; least++) {
    let matched = 0;
    while (matched < size && isMember[later(cells[matched]!, least, period)] === 1) matched++;
    if (matched === size) break;
  }
  for (let i = 0; i < size; i++) isMember[cells[i]!] = 0;
  return least;
}

/** `period` must be the object's least. */
export function objectCode(object: CellList, period: number): string {
  best.length = best.text.length + 1;
  let population = 0;
  for (let phase = 0; phase < period; phase++) population = offerPhase(object, phase);
  const prefix = period === 1 ? `xs${population}_` : `xp${period}_`;
  const characters: number[] = [];
  for (let i = 0; i < prefix.length; i++) characters.push(prefix.charCodeAt(i));
  for (let i = 0; i < best.length; i++) characters.push(best.text[i]!);
  return String.fromCharCode(...characters);
}

/** Tries one phase in all 8 orientations, and returns its population. */
function offerPhase({ cells, size }: CellList, phase: number): number {
  let [left, top, right, bottom] = [COORDINATE_MASK, COORDINATE_MASK, 0, 0];
  let count = 0;
  for (let i = 0; i < size; i++) {
    if (cells[i]! >> PHASE_SHIFT !== phase) continue;
    const x = (xs[count] = cells[i]! & COORDINATE_MASK);
    const y = (ys[count++] = (cells[i]! >> ROW_SHIFT) & COORDINATE_MASK);
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  for (let flips = 0; flips < 4; flips++) {
    const x0 = flips & 1 ? right : left;
    const y0 = flips & 2 ? bottom : top;
    for (let i = 0; i < count; i++) plot(Math.abs(xs[i]! - x0), Math.abs(ys[i]! - y0));
    offerColumns(right - left + 1, bottom - top + 1);
    for (let i = 0; i < count; i++) plot(Math.abs(ys[i]! - y0), Math.abs(xs[i]! - x0));
    offerColumns(bottom - top + 1, right - left + 1);
  }
  return count;
}

function plot(x: number, y: number): void {
  const strip = (y / STRIP_HEIGHT) | 0;
  columns[strip * SIDE + x]! |= 1 << (y - strip * STRIP_HEIGHT);
}

/** Spells out and clears `columns`, and keeps the text if it is the shortest so far, or first among the shortest. */
function offerColumns(width: number, height: number): void {
  const { text } = candidate;
  let length = 0;
  for (let strip = 0; strip * STRIP_HEIGHT < height; strip++) {
    if (strip > 0) text[length++] = Z!;
    let gap = 0;
    for (let column = strip * SIDE; column < strip * SIDE + width; column++, gap++) {
      if (columns[column] === 0) continue;
      if (gap > 0) length = spellGap(text, length, gap);
      text[length++] = DIGITS[columns[column]!]!;
      columns[column] = 0;
      gap = -1;
    }
  }
  let lead = best.length - length;
  for (let i = 0; lead === 0 && i < length; i++) lead = best.text[i]! - text[i]!;
  candidate.length = length;
  if (lead > 0) [best, candidate] = [candidate, best];
}

function spellGap(text: Uint8Array, at: number, gap: number): number {
  if (gap < 4) {
    text[at] = gap === 1 ? ZERO! : gap === 2 ? W! : X!;
    return at + 1;
  }
  text[at] = Y!;
  text[at + 1] = DIGITS[Math.min(gap, LONGEST_GAP) - 4]!;
  return gap > LONGEST_GAP ? spellGap(text, at + 2, gap - LONGEST_GAP) : at + 2;
}
