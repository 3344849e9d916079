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
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const [x, y] of cells) {
    [left, right, top, bottom] = [
      Math.min(left, x),
      Math.max(right, x),
      Math.min(top, y),
      Math.max(bottom, y),
    ];
  }
  const width = right - left + 1;
  if (width / LONGEST_GAP + (bottom - top) / STRIP_HEIGHT > MAX_BODY_LENGTH) return null;
  // With the strips laid end to end, a cell's place is five times its column, plus its row in the strip.
  const places = new Float64Array(cells.length);
  cells.forEach(([x, y], index) => {
    const row = (y - top) % STRIP_HEIGHT;
    places[index] = (y - top - row) * width + (x - left) * STRIP_HEIGHT + row;
  });
  places.sort();

  let body = '';
  let [strip, written] = [0, 0];
  for (let index = 0; index < places.length; ) {
    const column = Math.floor(places[index]! / STRIP_HEIGHT);
    let digit = 0;
    while (index < places.length && places[index]! < (column + 1) * STRIP_HEIGHT)
      digit |= 1 << (places[index++]! % STRIP_HEIGHT);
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

function encodeGap(columns: number): string {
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
  let [x, top] = [0, 0];
  for (const [token] of body.matchAll(/y.|./g)) {
    if (token === 'y') throw refuse('it ends in the middle of a run of empty columns');
    if (token === 'z') [x, top] = [0, top + STRIP_HEIGHT];
    else if (token.length === 2) x += SHORT_GAPS.length + DIGITS.indexOf(token[1]!);
    else if (SHORT_GAPS.includes(token)) x += SHORT_GAPS.indexOf(token);
    else {
      const digit = DIGITS.indexOf(token);
      for (let row = 0; row < STRIP_HEIGHT; row++) if ((digit >> row) & 1) cells.push([x, top + row]);
      x++;
    }
  }
  if (cells.length === 0) throw refuse('it has no live cell');
  return atOrigin(patternOf(cells));
}
