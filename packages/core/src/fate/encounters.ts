import type { Cycle } from '../objects/motion.ts';
import { boundingBox, type Pattern, patternOf, samePattern } from '../pattern.ts';
import { type Rule, reachOf } from '../rule.ts';
import { step } from '../step.ts';
import { cellsAt } from './forecast.ts';

/** Objects of one velocity, which together are periodic and so never disturb each other. */
export type Fleet = readonly Cycle[];

type Range = readonly [low: number, high: number];

/** Along one axis, an object and its neighbours lie from `low + speed * g` to `high + speed * g` at generation g. */
interface Extent {
  readonly low: number;
  readonly high: number;
  readonly speed: number;
}

interface Track {
  readonly object: Cycle;
  readonly x: Extent;
  readonly y: Extent;
}

/** Added to every extent, to be on the safe side of rounding. */
const SLACK = 0.25;

/**
 * The first generation in the range whose successor is not what the objects would give apart, or null.
 * Objects of different velocities are near each other for a finite time only, and that time is stepped
 * exactly, so the range may be endless.
 */
export function firstInteraction(fleets: readonly Fleet[], rule: Rule, [from, to]: Range): number | null {
  if (fleets.length < 2) return null;
  const tracksByFleet = fleets.map((fleet) => fleet.map((object) => trackOf(object, rule)));
  const tracks = tracksByFleet.flat();
  let first: number | null = null;
  for (const [index, fleet] of tracksByFleet.entries()) {
    for (const other of tracksByFleet.slice(index + 1)) {
      for (const [a, b] of pairsInOneLane(fleet, other)) {
        const [start, end] = whileNear(a, b, [from, first === null ? to : first - 1]);
        if (start > end) continue;
        const bystanders = tracks.filter((track) => isEverNear(track, a, [start, end]));
        for (let generation = start; generation <= end; generation++) {
          if (!isDisturbedAround(a, bystanders, rule, generation)) continue;
          first = generation;
          break;
        }
      }
    }
  }
  return first;
}

function trackOf(object: Cycle, rule: Rule): Track {
  const boxes = object.phases.map(boundingBox);
  const margin = reachOf(rule) + SLACK;
  const extent = (start: 'x' | 'y', size: 'width' | 'height', speed: number): Extent => {
    let [low, high] = [Infinity, -Infinity];
    boxes.forEach((box, generation) => {
      low = Math.min(low, box[start] - speed * generation - margin);
      high = Math.max(high, box[start] + box[size] - 1 - speed * generation + margin);
    });
    return { low, high, speed };
  };
  const { period, dx, dy } = object;
  return { object, x: extent('x', 'width', dx / period), y: extent('y', 'height', dy / period) };
}

/** Two objects can meet only if they overlap when seen along their relative velocity. A sweep finds those. */
function* pairsInOneLane(fleet: readonly Track[], other: readonly Track[]): Generator<[Track, Track]> {
  const acrossX = other[0]!.y.speed - fleet[0]!.y.speed;
  const acrossY = fleet[0]!.x.speed - other[0]!.x.speed;
  const shadow = ({ low, high }: Extent, scale: number): Range =>
    scale < 0 ? [high * scale, low * scale] : [low * scale, high * scale];
  const lanes = [fleet, other].flatMap((tracks, side) =>
    tracks.map((track) => {
      const [x, y] = [shadow(track.x, acrossX), shadow(track.y, acrossY)];
      return { track, side, low: x[0] + y[0], high: x[1] + y[1] };
    }),
  );
  const entered: (typeof lanes)[] = [[], []];
  for (const lane of lanes.sort((a, b) => a.low - b.low)) {
    const facing = entered[1 - lane.side]!.filter(({ high }) => high >= lane.low);
    for (const { track } of facing) yield [lane.track, track];
    entered[1 - lane.side] = facing;
    entered[lane.side]!.push(lane);
  }
}

/** The generations of the range in which some cell may neighbour both objects. */
function whileNear(a: Track, b: Track, [from, to]: Range): Range {
  const [x, y] = [whileOverlapping(a.x, b.x), whileOverlapping(a.y, b.y)];
  return [Math.ceil(Math.max(from, x[0], y[0])), Math.floor(Math.min(to, x[1], y[1]))];
}

function whileOverlapping(a: Extent, b: Extent): Range {
  const speed = a.speed - b.speed;
  const [behind, ahead] = [b.low - a.high, b.high - a.low];
  if (speed === 0) return behind <= 0 && ahead >= 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  return speed > 0 ? [behind / speed, ahead / speed] : [ahead / speed, behind / speed];
}

function isEverNear(a: Track, b: Track, range: Range): boolean {
  const [start, end] = whileNear(a, b, range);
  return start <= end;
}

/** Steps everything that can reach the track's extent, and compares the cells inside it with the forecast. */
function isDisturbedAround(
  track: Track,
  bystanders: readonly Track[],
  rule: Rule,
  generation: number,
): boolean {
  const holds = ({ low, high, speed }: Extent, at: number): boolean =>
    at >= low + speed * generation && at <= high + speed * generation;
  const inside = (cells: Pattern): Pattern =>
    cells.filter(([x, y]) => holds(track.x, x) && holds(track.y, y));
  const objects = bystanders.map(({ object }) => object);
  const together = step(patternOf(cellsAt(objects, generation)), rule);
  return !samePattern(inside(together), inside(cellsAt(objects, generation + 1)));
}
