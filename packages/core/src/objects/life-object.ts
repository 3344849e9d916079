import type { Pattern } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { canonicalForm, encodeCells, refuseAsTooLarge } from './apgcode.ts';
import { type Cycle, cycleOf, isMoving, type Motion } from './motion.ts';
import { separateCycle } from './separate.ts';

/** `dx` and `dy` are those of `decodeApgcode(code)`; `population` is the least over the phases. */
export interface LifeObject extends Motion {
  readonly code: string;
  readonly kind: 'still-life' | 'oscillator' | 'glider';
  readonly population: number;
}

export interface ObjectCount {
  code: string;
  count: number;
}

/** The objects of a pattern that has this motion, each under its own least period. */
export function objectsOf(pattern: Pattern, rule: Rule, motion: Motion): LifeObject[] {
  return separateCycle(cycleOf(pattern, rule, motion), rule).map((object) => recogniseObject(object, rule));
}

/** `object` must be under its least period. */
export function describeObject(object: Cycle): LifeObject {
  const { code, dx, dy } = canonicalForm(object) ?? refuseAsTooLarge();
  return { code, kind: kindOf(object), period: object.period, dx, dy, population: leastPopulation(object) };
}

export function kindOf(motion: Motion): LifeObject['kind'] {
  if (isMoving(motion)) return 'glider';
  return motion.period === 1 ? 'still-life' : 'oscillator';
}

export function leastPopulation({ phases }: Cycle): number {
  return phases.reduce((least, phase) => Math.min(least, phase.length), Infinity);
}

const MAX_REMEMBERED_SHAPES = 4096;
const MAX_REMEMBERED_POPULATION = 64;
const rememberedShapes = new WeakMap<Rule, Map<string, LifeObject>>();

/** `describeObject` with a memory, since nearly all objects are one of a few small shapes. */
export function recogniseObject(object: Cycle, rule: Rule): LifeObject {
  const cells = object.phases[0]!;
  const shape = cells.length <= MAX_REMEMBERED_POPULATION ? encodeCells(cells) : null;
  if (shape === null) return describeObject(object);
  let shapes = rememberedShapes.get(rule);
  if (!shapes || shapes.size >= MAX_REMEMBERED_SHAPES) rememberedShapes.set(rule, (shapes = new Map()));
  let known = shapes.get(shape);
  if (!known) shapes.set(shape, (known = describeObject(object)));
  return known;
}

/** In order of code. */
export function countObjects(objects: readonly LifeObject[]): ObjectCount[] {
  const counts = new Map<string, number>();
  for (const { code } of objects) counts.set(code, (counts.get(code) ?? 0) + 1);
  return [...counts.keys()].sort().map((code) => ({ code, count: counts.get(code)! }));
}
