import { InputError } from '../input-error.ts';
import { decodeApgcode } from '../objects/apgcode.ts';
import type { LifeObject } from '../objects/life-object.ts';
import { type Cycle, cycleOf, isMoving } from '../objects/motion.ts';
import { commonPeriod } from '../objects/periods.ts';
import { replayObject } from '../objects/replay.ts';
import { ORIENTATIONS, orient } from '../orientation.ts';
import { atOrigin, patternOf, translate } from '../pattern.ts';
import type { Rule } from '../rule.ts';
import { parseRule } from '../rule-text.ts';
import { firstContacts } from './contacts.ts';
import type { SeedSpace } from './seed-space.ts';

export interface CollideDescription {
  readonly kind: 'collide';
  readonly a: string;
  readonly b: string;
  readonly rule: string;
}

/** Listing the collisions compares every cell of one object with every cell of the other, in all phases. */
const MAX_CELL_PAIRS = 4_000_000;

function cycleOfObject(object: LifeObject, rule: Rule): Cycle {
  return cycleOf(decodeApgcode(object.code), rule, object);
}

/** The object from each of its phases in each orientation, without repeats, and starting at the origin. */
function posesOf(object: Cycle, rule: Rule): Cycle[] {
  const poses = new Map<string, Cycle>();
  for (const orientation of ORIENTATIONS) {
    const [dx, dy] = orientation([object.dx, object.dy]);
    for (const phase of object.phases) {
      const cells = atOrigin(orient(phase, orientation));
      if (!poses.has(cells.join()))
        poses.set(cells.join(), cycleOf(cells, rule, { period: object.period, dx, dy }));
    }
  }
  return [...poses.values()];
}

/** The glider first; of two gliders, the lesser code. */
function collidersOf({ a, b, rule: ruleText }: CollideDescription): [glider: LifeObject, other: LifeObject] {
  const rule = parseRule(ruleText);
  const objects = [a, b].sort().map((code) => replayObject(code, rule));
  const [glider, other] = isMoving(objects[0]!) ? objects : objects.toReversed();
  if (!isMoving(glider!))
    throw new InputError('neither object moves, so they cannot collide; give a glider (xq...)');
  const pairs = glider!.population * other!.population * other!.period * commonPeriod(objects);
  if (pairs > MAX_CELL_PAIRS) {
    throw new InputError(
      `these objects make ${pairs} pairs of cells over their phases, past the limit of ${MAX_CELL_PAIRS}; use smaller ones`,
    );
  }
  return [glider!, other!];
}

export function normaliseCollide(description: CollideDescription): { a: string; b: string } {
  const [glider, other] = collidersOf(description);
  return { a: glider.code, b: other.code };
}

/**
 * Every way for a glider to come from afar and meet another object. The glider is always in its first phase at
 * the origin, at most one period before the two first touch. Ranks go by the other's pose, then by its place.
 */
export function collideSpace(description: CollideDescription): SeedSpace {
  const rule = parseRule(description.rule);
  const [glider, other] = collidersOf(description).map((object) => cycleOfObject(object, rule));
  const collisions = posesOf(other!, rule).flatMap((pose) =>
    firstContacts(glider!, pose, rule).map((place) => ({ pose, place })),
  );
  return {
    ranks: collisions.length,
    seedAt(rank) {
      const collision = collisions[rank];
      if (!collision) return null;
      return patternOf([...glider!.phases[0]!, ...translate(collision.pose.phases[0]!, ...collision.place)]);
    },
  };
}
