import { describe, expect, it } from 'vitest';
import { InputError } from '../input-error.ts';
import { SYMMETRIES } from '../symmetry.ts';
import { countSeeds, normaliseSpace, seedSpace } from './description.ts';
import { seedsOf, shapeOf, symmetriesOf } from './seeds.fixture.ts';

const box = (width, height, symmetry = 'C1') => ({ kind: 'box', width, height, symmetry });

function shapesBySymmetry(width, height) {
  const cells = Array.from({ length: width * height }, (_, cell) => [cell % width, Math.floor(cell / width)]);
  const shapes = new Map(SYMMETRIES.map((symmetry) => [symmetry, new Set()]));
  for (let bits = 1; bits < 2 ** cells.length; bits++) {
    const pattern = cells.filter((_, cell) => (bits >> cell) & 1);
    const symmetries = symmetriesOf(pattern).filter((symmetry) => symmetry !== 'C1' || cells.length <= 12);
    for (const symmetry of symmetries) shapes.get(symmetry).add(shapeOf(pattern));
  }
  return shapes;
}

describe('a box', () => {
  it.each([
    [4, 3, SYMMETRIES],
    [2, 5, SYMMETRIES],
    [4, 4, SYMMETRIES.slice(1)],
  ])(
    'of %ix%i holds each shape that brute force finds, once, for every symmetry',
    (width, height, symmetries) => {
      const expected = shapesBySymmetry(width, height);
      for (const symmetry of symmetries) {
        const shapes = seedsOf(box(width, height, symmetry)).map(shapeOf);
        expect(new Set(shapes), symmetry).toEqual(expected.get(symmetry));
        expect(shapes.length, symmetry).toBe(expected.get(symmetry).size);
        expect(countSeeds(box(width, height, symmetry)), symmetry).toBe(shapes.length);
      }
    },
  );

  it('counts its seeds without enumerating them', () => {
    expect(countSeeds(box(5, 5))).toBe(3_956_995);
    expect(countSeeds(box(4, 6))).toBe(3_872_481);
  });

  it('may be as large as 2^53 ranks allow, and no larger', () => {
    for (const allowed of [box(7, 7), box(26, 2), box(52, 1), box(18, 18, 'D8_4')]) {
      expect(seedSpace(allowed).ranks).toBeGreaterThan(2 ** 45);
    }
    for (const refused of [box(8, 7), box(53, 1), box(1024, 1024), box(1024, 1024, 'D8_4')]) {
      expect(() => seedSpace(refused)).toThrow(/more than 2\^53 ranks/);
      expect(() => countSeeds(refused)).toThrow(InputError);
    }
  });

  it('is refused if no pattern with the symmetry fits', () => {
    expect(() => seedSpace(box(9, 1, 'C2_4'))).toThrow(/no seed fits/);
  });

  it('is normalised to the smallest box, on its long side, that has the same seeds', () => {
    expect(normaliseSpace({ ...box(4, 6), rule: 'B3/S23' })).toEqual({ ...box(6, 4), rule: 'B3/S23' });
    expect(normaliseSpace(box(6, 4, 'C2_1'))).toEqual(box(5, 3, 'C2_1'));
    expect(normaliseSpace(box(9, 20, 'C4_4'))).toEqual(box(8, 8, 'C4_4'));
    for (const symmetry of SYMMETRIES) {
      expect(seedsOf(normaliseSpace(box(2, 5, symmetry)))).toEqual(seedsOf(box(2, 5, symmetry)));
    }
  });
});
