import { ORIENTATIONS, orient } from '../orientation.ts';
import { atOrigin, displacement, type Pattern } from '../pattern.ts';
import { seedSpace } from './description.ts';
import { forEachSeed } from './seed-space.ts';

export function seedsOf(description) {
  const space = seedSpace(description);
  const seeds: Pattern[] = [];
  forEachSeed(space, 0, space.ranks, (_, seed) => seeds.push(seed));
  return seeds;
}

/** Equal for patterns that differ only by translation, rotation and reflection. */
export function shapeOf(pattern: Pattern) {
  return ORIENTATIONS.map((orientation) => atOrigin(orient(pattern, orientation)).join(' ')).sort()[0];
}

/** Catagolue's symmetries that a pattern has, worked out from their definitions alone. */
export function symmetriesOf(pattern: Pattern) {
  const cells = atOrigin(pattern);
  const [, quarter, half, , leftRight, topBottom, falling, rising] = ORIENTATIONS.map(
    (orientation) => displacement(cells, orient(cells, orientation)) !== null,
  );
  const [evenWidth, evenHeight] = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])) % 2);
  const centre = 2 ** (evenWidth + evenHeight);
  return [
    'C1',
    half && `C2_${centre}`,
    quarter && `C4_${centre}`,
    leftRight && `D2_+${1 + evenWidth}`,
    topBottom && `D2_+${1 + evenHeight}`,
    (falling || rising) && 'D2_x',
    leftRight && topBottom && `D4_+${centre}`,
    falling && rising && `D4_x${centre}`,
    quarter && leftRight && `D8_${centre}`,
  ].filter(Boolean);
}
