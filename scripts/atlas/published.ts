// From Erich Friedman's Math Magic, January 2015, with George Sicherman, Joe DeVincentis and Berend van der Zwaag.

export const PUBLISHED_PERIODS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 22, 24];

/** Marked "?" there. */
export const OPEN_PERIODS = [13];

/** The cells of the smallest published object that we have noted. Period 5 is Sicherman's, from the puzzle. */
export const PUBLISHED_POPULATIONS: Record<number, number> = { 1: 4, 2: 4, 4: 11, 5: 14, 6: 9 };

/** George Sicherman's longest lifespans; null where the table has "?". */
export const PUBLISHED_LIFESPANS: Record<string, number | null> = {
  '3x3': 4,
  '4x3': 9,
  '4x4': 28,
  '5x3': 17,
  '5x4': 71,
  '5x5': 95,
  '6x3': 42,
  '6x4': 290,
  '6x5': 305,
  '6x6': 375,
  '7x3': 73,
  '7x4': null,
  '7x5': null,
  '7x6': null,
  '7x7': null,
};
