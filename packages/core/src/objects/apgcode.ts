import { InputError } from '../input-error.ts';
import { ORIENTATIONS } from '../orientation.ts';
import { atOrigin, type BoundingBox, boundingBox, type Cell, type Pattern } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { DIGITS, encodeGap, LONGEST_GAP, SHORT_GAPS, STRIP_HEIGHT, valueOfDigit } from './apgcode-digits.ts';
import { type Cycle, cycleOf, isMoving, type Motion } from './motion.ts';
import { SmallSpeller } from './small-speller.ts';

export const MAX_APGCODE_LENGTH = 1_000_000;

/** The longest prefix is `xq`, nine digits and `_`. */
const MAX_BODY_LENGTH = MAX_APGCODE_LENGTH - 12;

interface CanonicalForm {
  code: string;
  dx: number;
  dy: number;
}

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
export function canonicalForm(cycle: Cycle): CanonicalForm | null {
  return canonicalFormIfSmall(cycle) ?? canonicalFormOfAny(cycle);
}

const speller = new SmallSpeller();

function canonicalFormIfSmall(cycle: Cycle): CanonicalForm | null {
  if (isMoving(cycle) || cycle.phases[0]!.length === 0) return null;
  speller.beginObject();
  for (const phase of cycle.phases) {
    const box = boundingBox(phase);
    if (!speller.beginPhase(box.width, box.height)) return null;
    for (const cell of phase) speller.plot(cell[0] - box.x, cell[1] - box.y);
    speller.endPhase();
  }
  return { code: speller.code(`${prefixOf(cycle)}_`), dx: 0, dy: 0 };
}

/** The plain way, to which the quick one is held. */
export function canonicalFormOfAny(cycle: Cycle): CanonicalForm | null {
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
  // A strip's columns are held until it ends, so that its cells come out in reading order.
  const xs: number[] = [];
  const digits: number[] = [];
  for (let at = 0, x = 0, top = 0, held = 0; at <= body.length; at++) {
    const token = at < body.length ? body[at]! : 'z';
    if (token === 'z') {
      for (let row = 0; row < STRIP_HEIGHT; row++) {
        for (let i = 0; i < held; i++) if ((digits[i]! >> row) & 1) cells.push([xs[i]!, top + row]);
      }
      x = held = 0;
      top += STRIP_HEIGHT;
    } else if (token === 'y') {
      if (++at === body.length) throw refuse('it ends in the middle of a run of empty columns');
      x += SHORT_GAPS.length + valueOfDigit(body, at);
    } else if (token === 'w' || token === 'x') x += SHORT_GAPS.indexOf(token);
    else {
      xs[held] = x++;
      digits[held++] = valueOfDigit(body, at);
    }
  }
  if (cells.length === 0) throw refuse('it has no live cell');
  return atOrigin(cells);
}
