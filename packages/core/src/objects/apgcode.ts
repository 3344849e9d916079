import { InputError } from '../input-error.ts';
import { ORIENTATIONS } from '../orientation.ts';
import { atOrigin, type Cell, type Pattern, patternOf } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { type Cycle, cycleOf, isMoving, type Motion } from './motion.ts';

export const MAX_APGCODE_LENGTH = 1_000_000;

const STRIP_HEIGHT = 5;
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz';
/** Runs of 0 to 3 empty columns; `y0` to `yz` are runs of 4 to 39. */
const SHORT_GAPS = ['', '0', 'w', 'x'];
const LONGEST_GAP = SHORT_GAPS.length + DIGITS.length - 1;
/** The longest prefix is `xq`, nine digits and `_`. */
const MAX_BODY_LENGTH = MAX_APGCODE_LENGTH - 12;

/** The canonical code of a pattern that has this motion. */
export function apgcodeOf(pattern: Pattern, rule: Rule, motion: Motion): string {
  return (canonicalForm(cycleOf(pattern, rule, motion)) ?? refuseAsTooLarge()).code;
}

export function refuseAsTooLarge(): never {
  throw new InputError(
    `the pattern is too large for an apgcode, which holds ${MAX_APGCODE_LENGTH} characters`,
  );
}

/** The least code over all phases and orientations, and how the pattern that it spells moves; null if too long. */
export function canonicalForm(cycle: Cycle): { code: string; dx: number; dy: number } | null {
  let best: { body: string; heading: Cell } | undefined;
  for (const phase of cycle.phases) {
    for (const orientation of ORIENTATIONS) {
      const body = encodeCells(phase.map(orientation));
      if (body === null) continue;
      if (!best || body.length < best.body.length || (body.length === best.body.length && body < best.body)) {
        best = { body, heading: orientation([cycle.dx, cycle.dy]) };
      }
    }
  }
  if (!best) return null;
  return { code: `${prefixOf(cycle)}_${best.body}`, dx: best.heading[0], dy: best.heading[1] };
}

function prefixOf(cycle: Cycle): string {
  if (isMoving(cycle)) return `xq${cycle.period}`;
  return cycle.period === 1 ? `xs${cycle.phases[0]!.length}` : `xp${cycle.period}`;
}

/** The part of a code after `_`, for cells in any order; null if it would be too long. */
export function encodeCells(cells: readonly Cell[]): string | null {
  if (cells.length === 0) return '0';
  // Indexed, not destructured: every new object passes through here eight times for each phase.
  let left = cells[0]![0];
  let top = cells[0]![1];
  let right = left;
  let bottom = top;
  for (const cell of cells) {
    left = Math.min(left, cell[0]);
    right = Math.max(right, cell[0]);
    top = Math.min(top, cell[1]);
    bottom = Math.max(bottom, cell[1]);
  }
  const width = right - left + 1;
  if (width / LONGEST_GAP + (bottom - top) / STRIP_HEIGHT > MAX_BODY_LENGTH) return null;
  // With the strips laid end to end, a cell's place is five times its column, plus its row in the strip.
  const places = sortNumbers(
    cells.map((cell) => {
      const row = (cell[1] - top) % STRIP_HEIGHT;
      return (cell[1] - top - row) * width + (cell[0] - left) * STRIP_HEIGHT + row;
    }),
  );

  let body = '';
  let strip = 0;
  let written = 0;
  for (let index = 0; index < places.length; ) {
    const column = Math.floor(places[index]! / STRIP_HEIGHT);
    let digit = 0;
    while (index < places.length && places[index]! < (column + 1) * STRIP_HEIGHT)
      digit |= 1 << (places[index++]! - column * STRIP_HEIGHT);
    while (column >= (strip + 1) * width) {
      body += 'z';
      written = ++strip * width;
    }
    body += encodeGap(column - written) + DIGITS[digit];
    written = column + 1;
    if (body.length > MAX_BODY_LENGTH) return null;
  }
  return body || '0';
}

/** By insertion while they are few, which is several times quicker than a call to `sort`. */
function sortNumbers(numbers: number[]): number[] {
  if (numbers.length > 100) return numbers.sort((a, b) => a - b);
  for (let next = 1; next < numbers.length; next++) {
    const number = numbers[next]!;
    let at = next;
    for (; at > 0 && numbers[at - 1]! > number; at--) numbers[at] = numbers[at - 1]!;
    numbers[at] = number;
  }
  return numbers;
}

function encodeGap(columns: number): string {
  if (columns < SHORT_GAPS.length) return SHORT_GAPS[columns]!;
  const rest = columns % LONGEST_GAP;
  return (
    'yz'.repeat(Math.floor(columns / LONGEST_GAP)) +
    (SHORT_GAPS[rest] ?? `y${DIGITS[rest - SHORT_GAPS.length]}`)
  );
}

/** A code as an error message may quote it: on one line, and short. */
export function quoteCode(code: string): string {
  return JSON.stringify(code.length > 60 ? `${code.slice(0, 60)}...` : code);
}

/** The cells that a code spells, at the origin. Whether they behave as its prefix says is for `replayObject`. */
export function decodeApgcode(code: string): Pattern {
  const refuse = (cause: string): InputError =>
    new InputError(`${quoteCode(code)} is not an apgcode: ${cause}`);
  if (code.length > MAX_APGCODE_LENGTH) throw refuse(`it is longer than ${MAX_APGCODE_LENGTH} characters`);
  const body = /^x[spq][1-9]\d{0,8}_([0-9a-z]+)$/.exec(code)?.[1];
  if (!body) throw refuse('write one like xs4_33, xp2_7 or xq4_153');

  const cells: Cell[] = [];
  let x = 0;
  let top = 0;
  for (let at = 0; at < body.length; at++) {
    const token = body[at]!;
    if (token === 'z') [x, top] = [0, top + STRIP_HEIGHT];
    else if (token === 'y') {
      if (++at === body.length) throw refuse('it ends in the middle of a run of empty columns');
      x += SHORT_GAPS.length + DIGITS.indexOf(body[at]!);
    } else if (token === 'w' || token === 'x') x += SHORT_GAPS.indexOf(token);
    else {
      const digit = DIGITS.indexOf(token);
      for (let row = 0; row < STRIP_HEIGHT; row++) if ((digit >> row) & 1) cells.push([x, top + row]);
      x++;
    }
  }
  if (cells.length === 0) throw refuse('it has no live cell');
  return atOrigin(patternOf(cells));
}
