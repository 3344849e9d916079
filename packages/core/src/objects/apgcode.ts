import { InputError } from '../input-error.ts';
import { ORIENTATIONS } from '../orientation.ts';
import { atOrigin, type BoundingBox, boundingBox, type Cell, type Pattern } from '../pattern.ts';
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
  let best: string | undefined;
  let bestAxes = AXES[0]!;
  for (const phase of cycle.phases) {
    const box = boundingBox(phase);
    for (const axes of AXES) {
      const body = spell(phase, box, axes, best?.length ?? MAX_BODY_LENGTH);
      if (body === null || (best !== undefined && body.length === best.length && body >= best)) continue;
      best = body;
      bestAxes = axes;
    }
  }
  if (best === undefined) return null;
  const [dx, dy] = bestAxes.orientation([cycle.dx, cycle.dy]);
  return { code: `${prefixOf(cycle)}_${best}`, dx, dy };
}

function prefixOf(cycle: Cycle): string {
  if (isMoving(cycle)) return `xq${cycle.period}`;
  return cycle.period === 1 ? `xs${cycle.phases[0]!.length}` : `xp${cycle.period}`;
}

/** The part of a code after `_`, for the pattern as it lies; null if it would be too long. */
export function encodeCells(pattern: Pattern): string | null {
  return spell(pattern, boundingBox(pattern), AXES[0]!, MAX_BODY_LENGTH);
}

/** Each orientation as a matrix, so that a pattern can be spelt in it without being copied. */
const AXES = ORIENTATIONS.map((orientation) => {
  const [xx, yx] = orientation([1, 0]);
  const [xy, yy] = orientation([0, 1]);
  return { orientation, xx, xy, yx, yy };
});

/** The digit of each column, with the strips laid end to end. A pattern with more columns uses a map. */
const fewDigits = new Uint8Array(2048);

/** As `encodeCells`, in any orientation; null if it is longer than `longest`. */
function spell(
  pattern: Pattern,
  box: BoundingBox,
  { xx, xy, yx, yy }: (typeof AXES)[number],
  longest: number,
): string | null {
  if (pattern.length === 0) return '0';
  const width = xx === 0 ? box.height : box.width;
  const height = xx === 0 ? box.width : box.height;
  const columns = width * Math.ceil(height / STRIP_HEIGHT);
  if (width / LONGEST_GAP + (height - 1) / STRIP_HEIGHT > MAX_BODY_LENGTH) return null;
  const manyDigits = columns > fewDigits.length ? new Map<number, number>() : null;
  if (!manyDigits) for (let column = 0; column < columns; column++) fewDigits[column] = 0;
  for (const cell of pattern) {
    const across = cell[0] - box.x;
    const down = cell[1] - box.y;
    const x = along(xx, across, width) + along(xy, down, width);
    const y = along(yx, across, height) + along(yy, down, height);
    const row = y % STRIP_HEIGHT;
    const column = ((y - row) / STRIP_HEIGHT) * width + x;
    if (manyDigits) manyDigits.set(column, (manyDigits.get(column) ?? 0) | (1 << row));
    else fewDigits[column]! |= 1 << row;
  }

  const liveColumns = manyDigits && [...manyDigits.keys()].sort((a, b) => a - b);
  let body = '';
  let stripEnd = width;
  let written = 0;
  for (let index = 0; index < (liveColumns?.length ?? columns); index++) {
    const column = liveColumns?.[index] ?? index;
    const digit = manyDigits?.get(column) ?? fewDigits[column]!;
    if (digit === 0) continue;
    for (; column >= stripEnd; stripEnd += width) {
      body += 'z';
      written = stripEnd;
    }
    if (column > written) body += encodeGap(column - written);
    body += DIGITS[digit];
    written = column + 1;
    if (body.length > longest) return null;
  }
  return body;
}

/** An offset into a side, counted from its start, from its end, or not at all. */
function along(sign: number, offset: number, side: number): number {
  if (sign === 0) return 0;
  return sign > 0 ? offset : side - 1 - offset;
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
  // A strip's cells are held row by row until it ends, so that they come out in reading order.
  let rows: number[][] = [];
  let x = 0;
  let top = 0;
  const endStrip = (): void => {
    rows.forEach((columns, row) => columns.forEach((column) => cells.push([column, top + row])));
    rows = [];
    x = 0;
    top += STRIP_HEIGHT;
  };
  for (let at = 0; at < body.length; at++) {
    const token = body[at]!;
    if (token === 'z') endStrip();
    else if (token === 'y') {
      if (++at === body.length) throw refuse('it ends in the middle of a run of empty columns');
      x += SHORT_GAPS.length + DIGITS.indexOf(body[at]!);
    } else if (token === 'w' || token === 'x') x += SHORT_GAPS.indexOf(token);
    else {
      const digit = DIGITS.indexOf(token);
      for (let row = 0; row < STRIP_HEIGHT; row++) if ((digit >> row) & 1) (rows[row] ??= []).push(x);
      x++;
    }
  }
  endStrip();
  if (cells.length === 0) throw refuse('it has no live cell');
  return atOrigin(cells);
}
