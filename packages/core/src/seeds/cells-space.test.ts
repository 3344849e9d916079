import { describe, expect, it } from 'vitest';
import { seedSpace } from './description.ts';
import { forEachSeed } from './seed-space.ts';
import { seedsOf, shapeOf } from './seeds.fixture.ts';

const sets = (cells, rule = 'knight') => ({ kind: 'cells', cells, rule });

describe('connected sets', () => {
  it('are as many as the polyknights and the polykings', () => {
    const counts = (rule) => [1, 2, 3, 4, 5, 6].map((cells) => seedsOf(sets(cells, rule)).length);
    expect(counts('knight')).toEqual([1, 1, 6, 35, 290, 2680]);
    expect(counts('B3/S23')).toEqual([1, 2, 5, 22, 94, 524]);
  });

  it('all have different shapes', () => {
    expect(new Set(seedsOf(sets(5)).map(shapeOf)).size).toBe(290);
  });

  it.each([6, 10, 15])('of %i cells are the same by rank as by walking a range', (cells) => {
    const space = seedSpace(sets(cells));
    const walked = [];
    forEachSeed(space, 100, 3000, (rank, seed) => walked.push([rank, seed]));
    const byRank = Array.from({ length: 2900 }, (_, i) => [100 + i, space.seedAt(100 + i)]);
    expect(walked).toEqual(byRank.filter(([, seed]) => seed));
    expect(space.ranks).toBeLessThanOrEqual(Number.MAX_SAFE_INTEGER);
  });

  it('are refused past 15 cells', () => {
    expect(() => seedSpace(sets(16))).toThrow(/at most 15/);
    expect(() => seedSpace(sets(1e9))).toThrow(/at most 15/);
  });
});
