import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../limits.ts';
import { KNIGHT_LIFE } from '../rule.ts';
import { seedSpace } from './description.ts';
import { referenceCensus } from './reference-census.ts';
import { addResidues, EMPTY_RESIDUE, OUTCOME_NUMBERS, seedResidue } from './residue.ts';
import { forEachSeed } from './seed-space.ts';

// Ledgers and manifests name seeds by rank and compare residues. If one of these fails, they no longer can.

function firstSeedFrom(description, start) {
  const space = seedSpace(description);
  let first;
  forEachSeed(space, start, Math.min(start + 4000, space.ranks), (rank, seed) => {
    first ??= `${rank} of ${space.ranks}: ${seed.join(' ')}`;
  });
  return first;
}

describe('ranks never change', () => {
  it('in a box', () => {
    const box = { kind: 'box', width: 7, height: 7, symmetry: 'C1' };
    expect(firstSeedFrom(box, 2 ** 48)).toMatchInlineSnapshot(
      `"281474976712526 of 567452475189326: 0,0 1,0 5,0 0,1 1,1 2,1 4,1 6,1 0,2 1,2 0,3 6,3 1,4 4,4 6,4 0,5 6,5 5,6"`,
    );
    expect(firstSeedFrom({ ...box, height: 4, symmetry: 'D2_+1' }, 70_000)).toMatchInlineSnapshot(
      `"70058 of 96682: 0,0 6,0 0,2 6,2 1,3 5,3"`,
    );
  });

  it('in soups', () => {
    const soup = { kind: 'soup', width: 6, height: 6, symmetry: 'C1', count: 2 ** 40, seed: 'knightlife' };
    expect(firstSeedFrom({ ...soup, density: 0.5 }, 0)).toMatchInlineSnapshot(
      `"0 of 1099511627776: 4,0 0,1 1,1 2,1 3,1 4,1 0,2 1,2 2,3 3,3 4,3 1,4 2,4 0,5 1,5 3,5 5,5"`,
    );
    expect(firstSeedFrom({ ...soup, density: 0.3, symmetry: 'C2_2' }, 2 ** 39)).toMatchInlineSnapshot(
      `"549755813888 of 1099511627776: 4,0 1,1 2,2 2,3 3,4 0,5"`,
    );
  });

  it('in connected sets', () => {
    expect(firstSeedFrom({ kind: 'cells', cells: 8, rule: 'knight' }, 1_000_000)).toMatchInlineSnapshot(
      `"1000049 of 11633440: 3,0 1,1 0,2 4,2 1,3 2,3 3,4 5,5"`,
    );
  });

  it('in collisions', () => {
    expect(
      firstSeedFrom({ kind: 'collide', a: 'xq4_153', b: 'xp2_7', rule: 'B3/S23' }, 17),
    ).toMatchInlineSnapshot(`"17 of 28: 1,-4 2,-4 3,-4 0,0 1,0 2,0 2,1 1,2"`);
  });

  it('in pairs', () => {
    expect(
      firstSeedFrom({ kind: 'pair', a: 'xp2_1aw1', b: 'xp4_1ka8z4j4', rule: 'knight' }, 1000),
    ).toMatchInlineSnapshot(
      `"1000 of 4666: 0,-2 -2,-1 1,-1 3,-1 5,-1 -4,0 0,0 3,0 4,0 -2,1 1,1 4,1 2,2 1,3"`,
    );
  });

  it('in mutants', () => {
    const objects = 'xp4_1ka8z4j4,xp6_0s5sz1';
    const mutants = { kind: 'mutate', objects, count: 2 ** 40, seed: 'knightlife', rule: 'knight' };
    expect(firstSeedFrom({ ...mutants, symmetry: 'C1' }, 0)).toMatchInlineSnapshot(
      `"0 of 1099511627776: 4,0 5,0 3,1 4,1 0,2 4,2 5,2 3,3 5,3 3,4 2,6 4,6 3,8"`,
    );
    const symmetric = seedSpace({ ...mutants, symmetry: 'C2_2' });
    expect(
      referenceCensus(symmetric, 2 ** 39, 2 ** 39 + 40, KNIGHT_LIFE, DEFAULT_LIMITS).residue,
    ).toMatchInlineSnapshot(`"416f45ddae525daa"`);
  });
});

describe('the residue', () => {
  it('of rank 0 dying at once is the first output of SplitMix64', () => {
    expect(seedResidue(0, OUTCOME_NUMBERS.died, 0)).toBe('e220a8397b1dcdaf');
  });

  it('never changes', () => {
    const space = seedSpace({ kind: 'box', width: 4, height: 3, symmetry: 'C1' });
    expect(referenceCensus(space, 0, space.ranks, KNIGHT_LIFE, DEFAULT_LIMITS).residue).toMatchInlineSnapshot(
      `"af1b4f98d5620fab"`,
    );
    expect(seedResidue(2 ** 52, OUTCOME_NUMBERS.moving, 1103)).toMatchInlineSnapshot(`"94f50e14dba64973"`);
    expect(seedResidue(5, OUTCOME_NUMBERS.unresolved, 0)).toMatchInlineSnapshot(`"97d5b60cc34676df"`);
  });

  it('adds modulo 2^64', () => {
    expect(addResidues('ffffffffffffffff', '0000000000000002')).toBe('0000000000000001');
    expect(addResidues(EMPTY_RESIDUE, '00000000000000ab')).toBe('00000000000000ab');
  });
});
