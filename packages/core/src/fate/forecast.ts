import type { Cycle } from '../objects/motion.ts';
import { compareCells, type Pattern, translate } from '../pattern.ts';

// Where periodic objects would be at any generation, past or future, if nothing ever disturbed them.

export function phaseAt({ period, dx, dy, phases }: Cycle, generation: number): Pattern {
  const laps = Math.floor(generation / period);
  return translate(phases[generation - laps * period]!, laps * dx, laps * dy);
}

/** A cell that two objects claim is listed twice, so that an overlap equals no real pattern. */
export function cellsAt(objects: readonly Cycle[], generation: number): Pattern {
  return objects.flatMap((object) => phaseAt(object, generation)).sort(compareCells);
}

export function populationAt(objects: readonly Cycle[], generation: number): number {
  let population = 0;
  for (const { period, phases } of objects) population += phases.at(generation % period)!.length;
  return population;
}
