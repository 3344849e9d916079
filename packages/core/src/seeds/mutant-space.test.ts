import { describe, expect, it } from 'vitest';
import { decodeApgcode } from '../objects/apgcode.ts';
import { atOrigin, boundingBox, patternOf, translate } from '../pattern.ts';
import { KNIGHT_LIFE } from '../rule.ts';
import { advance } from '../step.ts';
import { SYMMETRIES } from '../symmetry.ts';
import { countSeeds, normaliseSpace, seedSpace } from './description.ts';
import { seedsOf, symmetriesOf } from './seeds.fixture.ts';

const LOPSIDED = 'xp6_0s5sz1';
const HALF_TURNED = 'xp13_2o54z28g58zwigc1zx201';
const mutants = { kind: 'mutate', objects: LOPSIDED, symmetry: 'C1', count: 200, seed: 'a', rule: 'knight' };

const phasesOf = (code, period) =>
  Array.from({ length: period }, (_, at) => atOrigin(advance(decodeApgcode(code), at, KNIGHT_LIFE)));

function difference(a, b) {
  const [inA, inB] = [a, b].map((cells) => new Set(cells.map(String)));
  return patternOf([...a, ...b].filter((cell) => inA.has(String(cell)) !== inB.has(String(cell))));
}

describe('mutants', () => {
  it('depend on the seed text and the rank, and not on the count', () => {
    const longer = seedSpace({ ...mutants, count: 2 ** 40 });
    expect([longer.seedAt(9), longer.seedAt(7)]).toEqual([seedsOf(mutants)[9], seedsOf(mutants)[7]]);
    expect(seedsOf({ ...mutants, seed: 'b' })).not.toEqual(seedsOf(mutants));
    expect([countSeeds(mutants), seedSpace(mutants).seedAt(200)]).toEqual([200, null]);
  });

  it('with no symmetry differ from a phase in up to 5 cells of a 5x5 patch', () => {
    const near = [-2, -1, 0, 1, 2, 3, 4, 5, 6].flatMap((dx, _, all) => all.map((dy) => [dx, dy]));
    const placed = phasesOf(LOPSIDED, 6).flatMap((phase) =>
      near.map(([x, y]) => translate(phase, 2 - x, 2 - y)),
    );
    const sizes = seedsOf({ ...mutants, count: 60 }).map((seed) => {
      const changes = placed.map((phase) => difference(phase, seed));
      const local = changes.filter(
        (cells) => boundingBox(cells).width <= 5 && boundingBox(cells).height <= 5,
      );
      return Math.min(...local.map(({ length }) => length));
    });
    expect(Math.max(...sizes)).toBe(5);
    expect(sizes).toContain(1);
  });

  it('of a symmetric object include each of its phases, cut and joined again in place', () => {
    const seeds = new Set(
      seedsOf({ ...mutants, objects: HALF_TURNED, symmetry: 'C2_2', count: 8000 }).map(String),
    );
    expect(phasesOf(HALF_TURNED, 13).filter((phase) => !seeds.has(String(phase)))).toEqual([]);
  });

  it.each(SYMMETRIES)('have symmetry %s, whatever their objects have', (symmetry) => {
    const seeds = seedsOf({ ...mutants, objects: `${LOPSIDED},${HALF_TURNED}`, symmetry, count: 50 });
    const live = seeds.filter(({ length }) => length > 0);
    expect(new Set(live.map(String)).size).toBeGreaterThan(35);
    for (const seed of live) expect(symmetriesOf(seed)).toContain(symmetry);
  });

  it('are normalised with each code once, in order', () => {
    const { objects } = normaliseSpace({ ...mutants, objects: `${LOPSIDED},${HALF_TURNED},${LOPSIDED}` });
    expect(objects).toBe(`${HALF_TURNED},${LOPSIDED}`);
  });

  it('need objects of the rule', () => {
    expect(() => normaliseSpace({ ...mutants, objects: `${LOPSIDED},xs4_33` })).toThrow(
      /"xs4_33" is not an object/,
    );
  });
});
