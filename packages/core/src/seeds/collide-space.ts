import { InputError } from '../input-error.ts';
import type { LifeObject } from '../objects/life-object.ts';
import { isMoving } from '../objects/motion.ts';
import { commonPeriod } from '../objects/periods.ts';
import { replayObject } from '../objects/replay.ts';
import { parseRule } from '../rule-text.ts';
import { firstContacts } from './contacts.ts';
import { checkCellPairs, cycleOfObject, placementSpace, posesOf } from './placements.ts';
import type { SeedSpace } from './seed-space.ts';

export interface CollideDescription {
  readonly kind: 'collide';
  readonly a: string;
  readonly b: string;
  readonly rule: string;
}

/** The glider first; of two gliders, the lesser code. */
function collidersOf({ a, b, rule: ruleText }: CollideDescription): [glider: LifeObject, other: LifeObject] {
  const rule = parseRule(ruleText);
  const objects = [a, b].sort().map((code) => replayObject(code, rule));
  const [glider, other] = isMoving(objects[0]!) ? objects : objects.toReversed();
  if (!isMoving(glider!))
    throw new InputError(
      'neither object moves, so they cannot collide; give a glider (xq...), or use a pair search',
    );
  checkCellPairs(glider!.population * other!.population * other!.period * commonPeriod(objects));
  return [glider!, other!];
}

export function normaliseCollide(description: CollideDescription): { a: string; b: string } {
  const [glider, other] = collidersOf(description);
  return { a: glider.code, b: other.code };
}

/**
 * Every way for a glider to come from afar and meet another object. The glider is always in its first phase at
 * the origin, at most one period before the two first touch.
 */
export function collideSpace(description: CollideDescription): SeedSpace {
  const rule = parseRule(description.rule);
  const [glider, other] = collidersOf(description).map((object) => cycleOfObject(object, rule));
  const poses = posesOf(other!, other!.period, rule);
  return placementSpace(glider!, poses, (pose) => firstContacts(glider!, pose, rule));
}
