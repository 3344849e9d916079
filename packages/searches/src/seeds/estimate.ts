import type { AnySpec } from '@knightlife/protocol';
import { duration } from '@knightlife/core';
import type { Cost, EstimateContext, Sampler, Span } from '../cost.ts';
import type { Normalised } from '../family.ts';
import { isEndless, ranksOf, seedsOf } from './ranks.ts';
import type { Piece, RangeRequest, RangeSample } from './range-sample.ts';
import type { SeedSpec } from './spec.ts';

/** Seeds vary far less than the branches of a tree, so a longer sample adds little. */
const LONGEST_SAMPLE_MS = 4000;

/** The range is at least this factor each way: pieces are shorter than units, and machines are not steady. */
const LEAST_SPREAD = 1.5;

/** A file search's sample is of this many of its seeds, evenly spaced. */
const MOST_LISTED = 20_000;

function total(pieces: readonly Piece[], field: keyof Piece): number {
  return pieces.reduce((sum, piece) => sum + piece[field], 0);
}

/** The milliseconds of `amount` ranks or seeds, within two standard errors of the pieces' ratio. */
function timeOf(pieces: readonly Piece[], field: 'ranks' | 'seeds', amount: number): Span {
  const milliseconds = total(pieces, 'milliseconds');
  const each = milliseconds / total(pieces, field);
  const error = Math.hypot(...pieces.map((piece) => piece.milliseconds - each * piece[field])) / milliseconds;
  const spread = Math.max(LEAST_SPREAD, 1 + 2 * error);
  return { likely: each * amount, low: (each * amount) / spread, high: each * amount * spread };
}

function samplePieces(sample: Sampler, spec: AnySpec, request: RangeRequest): Promise<RangeSample> {
  const milliseconds = Math.min(request.milliseconds, LONGEST_SAMPLE_MS);
  return sample(spec, { ...request, milliseconds }) as Promise<RangeSample>;
}

export async function estimate(
  { spec, listed }: Normalised<SeedSpec>,
  { sample, milliseconds }: EstimateContext<SeedSpec>,
): Promise<Cost> {
  const [ranks, counted] = [ranksOf(spec), seedsOf(spec)];
  const some = listed?.every(Math.ceil(ranks / MOST_LISTED));
  const request = { start: 0, end: some?.length ?? ranks, seeds: some, milliseconds };
  const { pieces, startMs } = await samplePieces(sample, spec, request);
  if (isEndless(spec)) {
    const reason = `it has no end; a million soups take about ${duration(timeOf(pieces, 'ranks', 1e6).likely / 1000)}`;
    return { seeds: null, exact: false, cpuSeconds: null, low: 0, high: null, reason };
  }
  const seedsMet = total(pieces, 'seeds');
  const seeds = counted ?? Math.round((seedsMet / total(pieces, 'ranks')) * ranks);
  const time = seedsMet > 0 ? timeOf(pieces, 'seeds', seeds) : timeOf(pieces, 'ranks', ranks);
  const seconds = (ms: number): number => (startMs + ms) / 1000;
  return {
    seeds,
    exact: counted !== null,
    cpuSeconds: seconds(time.likely),
    low: time.low / 1000,
    high: seconds(time.high),
  };
}

/** The milliseconds that the ranks from `start` on will take. */
export async function timeFrom(
  sample: Sampler,
  spec: AnySpec,
  request: Omit<RangeRequest, 'seeds'>,
): Promise<Span> {
  const { pieces } = await samplePieces(sample, spec, request);
  return timeOf(pieces, 'ranks', request.end - request.start);
}
