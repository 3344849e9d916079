// Times pieces of a seed search. It runs in one pool thread, so that all pieces meet the same warm engine.
import type { Piece, RangeRequest, RangeSample } from './range-sample.ts';
import type { SeedResult, SeedUnit } from './unit.ts';

/** The share of the time that goes to warming up, which is also when the engine may be compiled again. */
const WARM_UP = 0.4;

/** More pieces would each be too short: a unit's cost of listing the common objects does not shrink with it. */
const PIECES = 12;

export function sampleRange<Spec>(
  run: (spec: Spec, unit: SeedUnit) => object,
  spec: Spec,
  request: RangeRequest,
  now: () => number = () => performance.now(),
): RangeSample {
  const ranks = request.end - request.start;
  let place = Math.random();
  const time = (size: number): Piece => {
    // Steps of the golden ratio spread any number of pieces evenly.
    place = (place + (Math.sqrt(5) - 1) / 2) % 1;
    const at = Math.floor(place * (ranks - size + 1));
    const [start, began] = [request.start + at, now()];
    const result = run(spec, { start, end: start + size, seeds: request.seeds?.slice(at, at + size) });
    JSON.stringify(result);
    return { ranks: size, seeds: (result as Partial<SeedResult>).seeds ?? size, milliseconds: now() - began };
  };

  const began = now();
  const startMs = time(1).milliseconds;
  const pieceMs = ((1 - WARM_UP) * request.milliseconds) / PIECES;
  const largest = Math.ceil(ranks / PIECES);
  const pieces: Piece[] = [];
  let [size, ranksRun, slowest] = [1, 0, 0];
  while (ranksRun < 2 * ranks && (pieces.length === 0 || now() - began < request.milliseconds)) {
    const piece = time(size);
    ranksRun += size;
    // A small space is run whole before the time to warm up has passed.
    if (now() - began > WARM_UP * request.milliseconds || ranksRun >= ranks) pieces.push(piece);
    // Seeds lie unevenly, so an empty piece must not make the next one huge.
    slowest = Math.max(slowest / 2, piece.milliseconds / size);
    if (pieces.length === 0) size = Math.ceil(Math.min(4 * size, pieceMs / slowest, largest));
  }
  return { pieces, startMs };
}
