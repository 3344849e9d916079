import { parseRule, speedLimitReason } from '@knightlife/core';
import { type Cost, type EstimateContext, type Sampler, scaled, type Span } from '../cost.ts';
import type { Normalised } from '../family.ts';
import { firstFrontsOf } from './beginning.ts';
import { extrapolateNodes, narrowerProofs } from './relations.ts';
import { usualListingNodes } from './rounds.ts';
import type { FrontSpec } from './spec.ts';
import { velocityOf } from './terms.ts';
import type { TreeRequest, TreeSample } from './tree-sample.ts';

const UNSIZED = { seeds: null, exact: false };
const HAS_PATTERN = 'the strip holds a pattern, and the cost of listing the shortest cannot be sampled';
const IS_ENDLESS = 'the sample was lost among fronts that go on and on';

/** How far the narrower widths may raise a sample towards what their growth says, on a logarithmic scale. */
const WEIGHT_OF_GROWTH = 1 / 3;

function withListings(spec: FrontSpec, { likely, low, high }: Span, surveyed: number = 0): Span {
  const all = (nodes: number): number =>
    nodes + usualListingNodes(spec, surveyed + nodes) - usualListingNodes(spec, surveyed);
  return { likely: all(likely), low: all(low), high: all(high) };
}

function sampleFronts(sample: Sampler, spec: FrontSpec, request: TreeRequest): Promise<TreeSample> {
  return sample(spec, request) as Promise<TreeSample>;
}

/** A sample can miss a rare branch that holds most of a tree. One that ran the whole tree has not. */
function blended(nodes: Span, extrapolated: number | null): Span {
  if (extrapolated === null || extrapolated <= nodes.likely || nodes.low === nodes.high) return nodes;
  return { ...scaled(nodes, (extrapolated / nodes.likely) ** WEIGHT_OF_GROWTH), low: nodes.low };
}

export async function estimate(
  { spec }: Normalised<FrontSpec>,
  { sample, milliseconds, known }: EstimateContext<FrontSpec>,
): Promise<Cost> {
  const tooFast = speedLimitReason(velocityOf(spec), parseRule(spec.rule));
  if (tooFast) return { ...UNSIZED, cpuSeconds: 0, low: 0, high: 0, reason: tooFast };
  const fronts = firstFrontsOf(spec).map(({ rows }) => ({ rows, weight: 1 }));
  const { nodes, nodesRun, nodesPerMs, hasPattern } = await sampleFronts(sample, spec, {
    fronts,
    milliseconds,
    isNew: true,
  });
  if (hasPattern || known.some((other) => other.verdict === 'found' && other.spec.width <= spec.width))
    return { ...UNSIZED, cpuSeconds: null, low: 0, high: null, reason: HAS_PATTERN };
  const secondsPerNode = 1 / (1000 * nodesPerMs!);
  const proofs = narrowerProofs(spec, known);
  if (!nodes) {
    const low = Math.max(nodesRun, proofs[0]?.work ?? 0) * secondsPerNode;
    return { ...UNSIZED, cpuSeconds: null, low, high: null, reason: IS_ENDLESS };
  }
  const extrapolated = proofs.length > 1 ? extrapolateNodes(spec, proofs) : null;
  const { likely, low, high } = scaled(blended(withListings(spec, nodes), extrapolated), secondsPerNode);
  return { ...UNSIZED, cpuSeconds: likely, low, high };
}

/** The nodes that a survey which has run `surveyed` has left under these fronts; null if it cannot be told. */
export async function nodesLeft(
  sample: Sampler,
  spec: FrontSpec,
  request: TreeRequest,
  surveyed: number,
): Promise<Span | null> {
  const { nodes } = await sampleFronts(sample, spec, request);
  return nodes && withListings(spec, nodes, surveyed);
}
