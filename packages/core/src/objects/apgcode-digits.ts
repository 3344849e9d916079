// The alphabet of an apgcode: a character for each column of a strip, and shorthands for empty columns.

export const STRIP_HEIGHT = 5;
export const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz';
/** Runs of 0 to 3 empty columns; `y0` to `yz` are runs of 4 to 39. */
export const SHORT_GAPS = ['', '0', 'w', 'x'];
export const LONGEST_GAP = SHORT_GAPS.length + DIGITS.length - 1;

export function encodeGap(columns: number): string {
  if (columns < SHORT_GAPS.length) return SHORT_GAPS[columns]!;
  const rest = columns % LONGEST_GAP;
  return (
    'yz'.repeat(Math.floor(columns / LONGEST_GAP)) +
    (SHORT_GAPS[rest] ?? `y${DIGITS[rest - SHORT_GAPS.length]}`)
  );
}

/** The place in `DIGITS` of a text's character, which must be one of them. */
export function valueOfDigit(text: string, at: number): number {
  const character = text.charCodeAt(at);
  return character < 97 ? character - 48 : character - 87;
}
