import { KNIGHT_LIFE, type Cell, patternOf, writeRle } from '@knightlife/core';

const SOUP_SIDE = 24;

function randomSoup(): string {
  const square = Array.from(
    { length: SOUP_SIDE ** 2 },
    (_, i): Cell => [i % SOUP_SIDE, Math.floor(i / SOUP_SIDE)],
  );
  return writeRle(patternOf(square.filter(() => Math.random() < 0.5)), KNIGHT_LIFE);
}

/** Each gives a text that `parse` reads. The period 5 oscillator is George Sicherman's. */
export const EXAMPLES: Readonly<Record<string, () => string>> = {
  'Period 5': () => 'x = 12, y = 5, rule = B3/S23/NK\n2bo6bo$o3b4o3bo$2bo6bo$bo2b4o2bo$3bo4bo!',
  Glider: () =>
    'x = 9, y = 23, rule = B3/S23/NK\n4bo$2b4o$ob5o$b2ob3o$5b3o$bo$obobo$bobobo2bo$2b2o2b2o$3bo3bo$6bo$' +
    'bo4bo$2bo$3bobo$bobo$2bobo$2bo$3bo$3bo$2bo3$3bo!',
  Soup: randomSoup,
  Conway: () => 'x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!',
};
