import { InputError } from '../input-error.ts';
import { replayObject } from '../objects/replay.ts';
import { atOrigin, type Cell, patternOf } from '../pattern.ts';
import { parseRule } from '../rule-text.ts';
import type { Symmetry } from '../symmetry.ts';
import { type Centred, centrings, DRAW, DRAWS, Mutant } from './mutation.ts';
import { cycleOfObject, targetsOf } from './placements.ts';
import { MAX_RANKS, type SeedSpace } from './seed-space.ts';
import { soupBits } from './soup-bits.ts';

export interface MutantDescription {
  readonly kind: 'mutate';
  /** One code, or several with commas between them. */
  readonly objects: string;
  readonly symmetry: Symmetry;
  readonly count: number;
  readonly seed: string;
  readonly rule: string;
}

export function normaliseMutants({ objects, count, rule }: MutantDescription): { objects: string } {
  if (count > MAX_RANKS) throw new InputError(`${count} mutants are more than 2^53; ask for fewer`);
  const codes = targetsOf({ b: objects });
  for (const code of codes) replayObject(code, parseRule(rule));
  return { objects: codes.join() };
}

/** The phases of thousands of objects are forgotten past this many bytes, and worked out again as they are drawn. */
const MOST_HELD_BYTES = 64e6;
/** About what a centring takes beside its numbers. */
const CENTRING_BYTES = 400;

/** Returns a function that makes the mutant at a rank, which lasts until the next call. */
export function mutantMaker(description: MutantDescription): (rank: number) => Readonly<Mutant> {
  const rule = parseRule(description.rule);
  const codes = targetsOf({ b: description.objects });
  const opened = Array<Centred[][] | undefined>(codes.length);
  let held = 0;
  const open = (index: number): Centred[][] => {
    if (held > MOST_HELD_BYTES) {
      opened.fill(undefined);
      held = 0;
    }
    const { phases } = cycleOfObject(replayObject(codes[index]!, rule), rule);
    const centred = phases.map((phase) => centrings(phase, description.symmetry));
    for (const { cells } of centred.flat()) held += CENTRING_BYTES + cells.byteLength;
    return (opened[index] = centred);
  };
  const fill = soupBits(description.seed, 0.5);
  const draws = new Int32Array(DRAWS);
  const mutant = new Mutant();
  return (rank) => {
    fill(rank, draws);
    for (let draw = 0; draw < DRAWS; draw++) draws[draw]! >>>= 2;
    const index = draws[DRAW.object]! % codes.length;
    const phases = opened[index] ?? open(index);
    const ways = phases[draws[DRAW.phase]! % phases.length]!;
    mutant.make(ways[draws[DRAW.centre]! % ways.length]!, draws);
    return mutant;
  };
}

/** Small random changes to known objects. Every rank is a seed, and two ranks may give the same one. */
export function mutantSpace(description: MutantDescription): SeedSpace {
  const mutantAt = mutantMaker(description);
  return {
    ranks: description.count,
    seedAt(rank) {
      if (rank < 0 || rank >= description.count) return null;
      const { cells, length } = mutantAt(rank);
      const live = Array.from({ length: length / 2 }, (_, at): Cell => [cells[2 * at]!, cells[2 * at + 1]!]);
      return atOrigin(patternOf(live));
    },
  };
}
