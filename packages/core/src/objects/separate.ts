import type { Cell, Pattern } from '../pattern.ts';
import { isLiveNext, type Rule } from '../rule.ts';
import { isSmallAndConnected } from './connected.ts';
import { DisjointSets } from './disjoint-sets.ts';
import { type Cycle, cycleOf, type Motion, shortestCycle } from './motion.ts';
import { forEachNeighbourhood } from './neighbourhoods.ts';

/** The objects of a pattern that has this motion, in place, in reading order of their first cells. */
export function separate(pattern: Pattern, rule: Rule, motion: Motion): Pattern[] {
  return separateCycle(cycleOf(pattern, rule, motion), rule).map(({ phases }) => phases[0]!);
}

/** The objects of a cycle, each under its own least period. */
export function separateCycle(cycle: Cycle, rule: Rule): Cycle[] {
  const whole = shortestCycle(cycle);
  // Every later cell is joined to one before it, so one phase that hangs together holds the whole together.
  if (whole.phases.some((phase) => isSmallAndConnected(phase, rule))) return [whole];
  return partsOf(whole, rule).flatMap((part) => {
    const object = shortestCycle(part);
    // Split again under a shorter period, so that an object found here is also one object when met alone.
    const isFinal = object.period === whole.period || object.period === 1;
    return isFinal ? [object] : separateCycle(object, rule);
  });
}

/** The live cells of all phases are numbered in one run: phase by phase, each in reading order. */
function partsOf(cycle: Cycle, rule: Rule): Cycle[] {
  const sets = new DisjointSets(cycle.phases.reduce((sum, phase) => sum + phase.length, 0));
  joinRivals(joinCauses(cycle, rule, sets), rule, sets);

  const parts = new Map<number, Cell[][]>();
  let number = 0;
  cycle.phases.forEach((phase, generation) => {
    for (const cell of phase) {
      const name = sets.find(number++);
      let phases = parts.get(name);
      if (!phases) parts.set(name, (phases = cycle.phases.map(() => [])));
      phases[generation]!.push(cell);
    }
  });
  return [...parts.values()].map((phases) => ({ ...cycle, phases }));
}

/**
 * Joins each live cell to its live neighbours, and to them and itself in the generation before. After that,
 * running the parts apart can go wrong in one way only: a birth that crowding prevents in the whole. Returns
 * the crowds: the live neighbours of each cell where that may happen.
 */
function joinCauses({ phases }: Cycle, rule: Rule, sets: DisjointSets): number[][] {
  const fewestParents = rule.birth[0] ?? Infinity;
  const crowds: number[][] = [];
  let first = 0;
  phases.forEach((phase, generation) => {
    // Cells are visited in reading order, so the next phase's cells come up in the order of their numbers.
    let successor = generation + 1 === phases.length ? 0 : first + phase.length;
    forEachNeighbourhood(phase, rule, (members, isLive) => {
      const livesNext = isLiveNext(rule, isLive, members.length - Number(isLive));
      if (isLive || livesNext) {
        const anchor = livesNext ? successor++ : first + members[0]!;
        for (const member of members) sets.join(anchor, first + member);
      } else if (members.length > fewestParents) {
        crowds.push(members.map((member) => first + member));
      }
    });
    first += phase.length;
  });
  return crowds;
}

/** Each round judges every crowd before it joins any, so that no order of cells or phases can matter. */
function joinRivals(crowds: number[][], rule: Rule, sets: DisjointSets): void {
  const givesBirthApart = (crowd: number[]): boolean => {
    const parts = crowd.map((member) => sets.find(member));
    return parts.some((part) => rule.birth.includes(parts.filter((other) => other === part).length));
  };
  const isMixed = (crowd: number[]): boolean =>
    crowd.some((member) => sets.find(member) !== sets.find(crowd[0]!));
  for (let mixed = crowds.filter(isMixed); ; mixed = mixed.filter(isMixed)) {
    const differing = mixed.filter(givesBirthApart);
    if (differing.length === 0) return;
    for (const crowd of differing) for (const member of crowd) sets.join(crowd[0]!, member);
  }
}
