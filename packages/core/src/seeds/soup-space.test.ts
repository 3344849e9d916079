import { describe, expect, it } from 'vitest';
import { boundingBox } from '../pattern.ts';
import { SYMMETRIES } from '../symmetry.ts';
import { normaliseSpace, seedSpace } from './description.ts';
import { seedsOf, symmetriesOf } from './seeds.fixture.ts';

const soup = { kind: 'soup', width: 16, height: 16, symmetry: 'C1', count: 100, seed: 'a', density: 0.5 };

describe('soups', () => {
  it('depend on the seed text and the rank, and not on the count', () => {
    expect(seedSpace({ ...soup, count: 2 ** 40 }).seedAt(7)).toEqual(seedSpace(soup).seedAt(7));
    const all = [...seedsOf(soup), ...seedsOf({ ...soup, seed: 'b' })];
    all.push(seedSpace({ ...soup, count: 2 ** 40 }).seedAt(2 ** 32));
    expect(new Set(all.map(String)).size).toBe(201);
  });

  it.each([0.01, 0.3, 0.5, 0.875])('have density %f', (density) => {
    const cells = 256 * soup.count;
    const live = seedsOf({ ...soup, density }).flat().length;
    expect(Math.abs(live - density * cells)).toBeLessThan(4 * Math.sqrt(cells * density * (1 - density)));
  });

  it.each(SYMMETRIES)('have symmetry %s within the size asked for', (symmetry) => {
    const asked = { ...soup, width: 13, height: 12, symmetry, count: 3, density: 0.7 };
    const { width, height } = normaliseSpace(asked);
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(11);
    expect(seedsOf(normaliseSpace(asked))).toEqual(seedsOf(asked));
    for (const seed of seedsOf(asked)) {
      expect(symmetriesOf(seed)).toContain(symmetry);
      expect(boundingBox(seed)).toMatchObject({ width, height });
    }
  });

  it('refuse what they cannot be', () => {
    expect(() => seedSpace({ ...soup, width: 1025 })).toThrow(/at most 1024/);
    expect(() => seedSpace({ ...soup, density: 1 })).toThrow(/between 0 and 1/);
    expect(() => seedSpace({ ...soup, height: 1, symmetry: 'C4_4' })).toThrow(/larger size/);
  });
});
