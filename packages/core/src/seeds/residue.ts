export const EMPTY_RESIDUE = '0000000000000000';

/** The constants of a seed's hash, which is SplitMix64. Ledgers store residues, so none can ever change. */
export const RESIDUE_HASH = {
  rankFactor: 0x9e3779b97f4a7c15n,
  rounds: [
    { shift: 30n, factor: 0xbf58476d1ce4e5b9n },
    { shift: 27n, factor: 0x94d049bb133111ebn },
  ],
  lastShift: 31n,
} as const;

/** How a seed ended, as one number. A periodic seed's number is its period, which is always lower. */
export const OUTCOME_NUMBERS = { died: 0, moving: 2 ** 30, unresolved: 2 ** 30 + 1 } as const;

export function formatResidue(sum: bigint): string {
  return BigInt.asUintN(64, sum).toString(16).padStart(16, '0');
}

export function addResidues(a: string, b: string): string {
  return formatResidue(BigInt(`0x${a}`) + BigInt(`0x${b}`));
}

/** One seed's share of the residue. An unresolved seed's lifespan counts as 0. */
export function seedResidue(rank: number, outcome: number, lifespan: number): string {
  const ending = (BigInt(outcome) << 32n) + BigInt(lifespan);
  let hash = BigInt.asUintN(64, BigInt(rank + 1) * RESIDUE_HASH.rankFactor + ending);
  for (const { shift, factor } of RESIDUE_HASH.rounds) {
    hash = BigInt.asUintN(64, (hash ^ (hash >> shift)) * factor);
  }
  return formatResidue(hash ^ (hash >> RESIDUE_HASH.lastShift));
}
