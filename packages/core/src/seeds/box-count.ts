import { type BoxDescription, sizesWithin } from './box-frames.ts';
import { type Group, groupsOf, orientationsOfBox, orientCell, type Size } from './box-symmetry.ts';

/** For each orbit of cells under the orientations, the sides of the box that it touches, as four bits. */
function sidesOfOrbits(size: Size, orientations: Group): number[] {
  const { width, height } = size;
  const unvisited = new Set(Array.from({ length: width * height }, (_, cell) => cell));
  const touched: number[] = [];
  for (const first of unvisited) {
    const orbit = new Set([first]);
    let sides = 0;
    for (const cell of orbit) {
      unvisited.delete(cell);
      const [x, y] = [cell % width, Math.floor(cell / width)];
      sides |= (x === 0 ? 1 : 0) | (x === width - 1 ? 2 : 0) | (y === 0 ? 4 : 0) | (y === height - 1 ? 8 : 0);
      for (const orientation of orientations) orbit.add(orientCell(size, orientation, cell));
    }
    touched.push(sides);
  }
  return touched;
}

/** Patterns that touch all four sides and that the orientations fix: inclusion-exclusion on empty sides. */
function countFixed(size: Size, orientations: Group): bigint {
  const orbits = sidesOfOrbits(size, orientations);
  let total = 0n;
  for (let emptySides = 0; emptySides < 16; emptySides++) {
    const sign = [1, 2, 4, 8].filter((side) => emptySides & side).length % 2 === 0 ? 1n : -1n;
    total += sign << BigInt(orbits.filter((sides) => (sides & emptySides) === 0).length);
  }
  return total;
}

/** By Burnside's lemma, with no enumeration: the check that a finished search met every seed once. */
export function countBoxSeeds(box: BoxDescription): number {
  let seeds = 0n;
  for (const size of sizesWithin(box)) {
    const groups = groupsOf(box.symmetry, size);
    const orientations = orientationsOfBox(size);
    let fixed = 0n;
    for (const orientation of orientations) {
      for (const group of groups) fixed += countFixed(size, [orientation, ...group]);
      if (groups.length === 2) fixed -= countFixed(size, [orientation, ...groups.flat()]);
    }
    seeds += fixed / BigInt(orientations.length);
  }
  return Number(seeds);
}
