import { parseRule } from '../rule-text.ts';
import { countBoxSeeds } from './box-count.ts';
import type { BoxDescription } from './box-frames.ts';
import { boxSpace, normaliseBox } from './box-space.ts';
import { type CellsDescription, cellsSpace } from './cells-space.ts';
import { type CollideDescription, collideSpace, normaliseCollide } from './collide-space.ts';
import { type MutantDescription, mutantSpace, normaliseMutants } from './mutant-space.ts';
import { normalisePair, type PairDescription, pairSpace } from './pair-space.ts';
import type { SeedSpace } from './seed-space.ts';
import { normaliseSoup, type SoupDescription, soupSpace } from './soup-space.ts';

export type SpaceDescription =
  | BoxDescription
  | SoupDescription
  | CellsDescription
  | CollideDescription
  | PairDescription
  | MutantDescription;

/** Throws an InputError if the space is past a limit, or no seed can fit it. */
export function seedSpace(description: SpaceDescription): SeedSpace {
  switch (description.kind) {
    case 'box':
      return boxSpace(description);
    case 'soup':
      return soupSpace(description);
    case 'cells':
      return cellsSpace(description.cells, parseRule(description.rule).neighbourhood);
    case 'collide':
      return collideSpace(description);
    case 'pair':
      return pairSpace(description);
    case 'mutate':
      return mutantSpace(description);
  }
}

/** Equal spaces get equal descriptions. Fields that do not describe the space are kept as they are. */
export function normaliseSpace<Description extends SpaceDescription>(description: Description): Description {
  switch (description.kind) {
    case 'box':
      return { ...description, ...normaliseBox(description) };
    case 'soup':
      return { ...description, ...normaliseSoup(description) };
    case 'cells':
      return description;
    case 'collide':
      return { ...description, ...normaliseCollide(description) };
    case 'pair':
      return { ...description, ...normalisePair(description) };
    case 'mutate':
      return { ...description, ...normaliseMutants(description) };
  }
}

/** How many seeds the space has, worked out without enumerating it; null where there is no such way. */
export function countSeeds(description: SpaceDescription): number | null {
  switch (description.kind) {
    case 'box':
      return countBoxSeeds({ ...description, ...normaliseBox(description) });
    case 'soup':
    case 'mutate':
      return description.count ?? null;
    default:
      return null;
  }
}
