import { readRle } from './formats/rle-text.ts';
import { type Pattern, patternOf, translate } from './pattern.ts';

// Conway's Life.
export const BLOCK = readRle('2o$2o!');
export const BLINKER = readRle('3o!');
/** Moves one cell right and one down in four generations. */
export const GLIDER = readRle('bo$2bo$3o!');
/** Moves two cells right in four generations. */
export const LIGHTWEIGHT_SPACESHIP = readRle('o2bo$4bo$o3bo$b4o!');
export const EATER = readRle('2o$obo$2bo$2b2o!');
export const PENTADECATHLON = readRle('2bo4bo$2ob4ob2o$2bo4bo!');
export const QUEEN_BEE_SHUTTLE = readRle('9bo$7bobo$6bobo11b2o$2o3bo2bo11b2o$2o4bobo$7bobo$9bo!');
/** A glider between two pentadecathlons: period 60. */
export const GLIDER_SHUTTLE = readRle('2bo4bo$2ob4ob2o$2bo4bo$16bo$17b2o8bo4bo$16b2o7b2ob4ob2o$27bo4bo!');
export const R_PENTOMINO = readRle('b2o$2o$bo!');
export const DIEHARD = readRle('6bo$2o$bo3b3o!');
export const ACORN = readRle('bo$3bo$2o2b3o!');
/** Bill Gosper's. */
export const GOSPER_GUN = readRle(
  '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!',
);
/** Michael Simkin's. */
export const SIMKIN_GUN = readRle(
  '2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!',
);
/** Paul Callahan's ten cells, which become a block-laying switch engine. */
export const BLOCK_LAYER = readRle('6bo$4bob2o$4bobo$4bo$2bo$obo!');
/** Becomes a glider-producing switch engine. */
export const TIME_BOMB = readRle('bo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!');
export const SPACE_RAKE = readRle(
  '11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$' +
    '18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!',
);
/** Bill Gosper's first puffer. */
export const PUFFER = readRle(
  'b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$2bo3b2o11b2o3bo!',
);

// The knight neighbourhood.
/** George Sicherman's. */
export const PERIOD_FIVE = readRle('2bo6bo$o3b4o3bo$2bo6bo$bo2b4o2bo$3bo4bo!');
/** A glider of B346/S0157. */
export const KNIGHT_GLIDER = readRle('2bo$3bo$o3bo$bobobo$o3bo$bobobo$o3bo$3bo$2bo!');

/** Several patterns as one, each moved right and down by its two numbers. */
export function arrange(...placed: [Pattern, number?, number?][]): Pattern {
  return patternOf(placed.flatMap(([pattern, dx = 0, dy = 0]) => translate(pattern, dx, dy)));
}
