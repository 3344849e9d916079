import { randomInt } from 'node:crypto';
import {
  areAttackingQueens,
  isShortestBishopPath,
  KNIGHT_LIFE,
  referenceCensus,
  type Square,
  seedSpace,
} from '@knightlife/core';
import type { CheckKind } from '@knightlife/ledger';
import {
  type AdmissionTest,
  admissionAnswers,
  boxSpec,
  type SeedResult,
  type SeedUnit,
} from '@knightlife/protocol';
import { canonicalJson } from '../digest.ts';

const PROBLEMS = 8;
const LIFE_RANKS = 8;
const LIFE_SPEC = boxSpec.parse({ kind: 'box', width: 5, height: 5 });

export interface Admission {
  test: AdmissionTest;
  /** For each kind of check, whether each answer is right. */
  mark(output: string): Partial<Record<CheckKind, boolean[]>>;
}

function distinctSquares(count: number): Square[] {
  const indices = new Set<number>();
  while (indices.size < count) indices.add(randomInt(64));
  return [...indices].map((index) => [index % 8, Math.floor(index / 8)]);
}

/** A short range that starts at any seed, with its result from the reference stepper. */
function lifeProblem(): { unit: SeedUnit; expected: SeedResult } {
  const space = seedSpace(LIFE_SPEC);
  let start: number;
  do start = randomInt(space.ranks - LIFE_RANKS);
  while (!space.seedAt(start));
  const end = start + LIFE_RANKS;
  return { unit: { start, end }, expected: referenceCensus(space, start, end, KNIGHT_LIFE, LIFE_SPEC) };
}

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Fresh problems each time, marked by other methods than those that a worker solves them with. */
export function newAdmission({ withLife }: { withLife: boolean }): Admission {
  const bishops = Array.from({ length: PROBLEMS }, () => {
    const [from, to] = distinctSquares(2);
    return { from: from!, to: to! };
  });
  const queens = Array.from({ length: PROBLEMS }, () => {
    const [king, ...others] = distinctSquares(randomInt(2, 25));
    return { queens: others, king: king! };
  });
  const life = withLife ? lifeProblem() : undefined;
  return {
    test: { type: 'admission', bishops, queens, life: life && { spec: LIFE_SPEC, unit: life.unit } },
    mark(output) {
      const answers = admissionAnswers.safeParse(jsonOrNothing(output)).data;
      return {
        bishop: bishops.map(({ from, to }, index) => {
          const path = answers?.bishops[index];
          return path !== undefined && isShortestBishopPath(from, to, path);
        }),
        queens: queens.map(({ queens, king }, index) => {
          const attackers = answers?.queens[index];
          return attackers !== undefined && areAttackingQueens(queens, king, attackers);
        }),
        ...(life && { life: [canonicalJson(answers?.life) === canonicalJson(life.expected)] }),
      };
    },
  };
}
