export const MAX_INPUT_BYTES = 64 * 2 ** 20;
export const MAX_LINES = 5_000_000;
/** Of all the patterns in one text together. */
export const MAX_LIVE_CELLS = 5_000_000;
export const MAX_PATTERNS = 1_000_000;
/** Of any coordinate, and of a pattern's width and height: with room to grow, both fit in 32 bits. */
export const MAX_COORDINATE = 2_000_000_000;
