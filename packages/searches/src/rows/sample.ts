// Estimates the nodes of a survey, in a pool thread, by ever broader enumerations of its tree.
import { added } from '../cost.ts';
import { type Enumerated, Enumeration, type WeightedFront } from './engine/enumeration.ts';
import { runFrontUnit, withWorkspace } from './engine/run-front-unit.ts';
import { stripOf } from './engine/strip.ts';
import type { FrontSpec } from './spec.ts';
import { MOST_SAMPLED_FRONTS } from './terms.ts';
import type { TreeRequest, TreeSample } from './tree-sample.ts';
import type { OpenFront } from './unit.ts';

/** Nodes kept of each level: at first, at most, and how many times more than in the last enumeration. */
const BREADTH = { first: 2048, most: 65_536, growth: 16 };

/**
 * An estimate gives this share of its time to the search's own first units, of so many nodes times a layer's cells. They
 * give the pace, and go deep under the sparse fronts, where an enumeration would seldom get.
 */
const FIRST_UNITS = { share: 0.35, cellNodes: 1e8, fronts: 256 };

/**
 * Where fronts grow long, a few rare ones hold much of the tree, and most samples fall short of it. They are raised by this
 * power of how many times these layers their longest front has, or of how much larger than them the tree is, if that is less.
 */
const SHORTFALL = { layers: 18, power: 0.45 };

/** An enumeration is planned to fill this share of the room for fronts, since one that runs out tells nothing. */
const PLANNED_ROOM = 0.6;

/** Most samples are within this factor each way; a thin one within this power of how many times larger the tree is. */
const SPREAD = { least: 2, power: 0.12 };

/** An enumeration is planned to take this share of the time that is left, since one that is stopped tells nothing. */
const PLANNED_SHARE = 0.7;

/** Trees that end have a few hundred levels. One that is stopped past this many is taken to be endless. */
const MOST_LEVELS = 1500;

type Clock = () => number;

/** Runs units as the ledger would deal them: the shallowest fronts first, and a repeated state once. */
function runFirstUnits(
  spec: FrontSpec,
  first: readonly WeightedFront[],
  now: Clock,
  deadline: number,
): Required<Omit<TreeSample, 'nodes'>> & { open: string[] } {
  const { columns, phases } = stripOf(spec, 0);
  const budget = Math.ceil(FIRST_UNITS.cellNodes / (columns * phases));
  const depthOfState = new Map<string, number>();
  const isNew = ({ state, depth }: OpenFront): boolean => {
    if (state === null) return true;
    if (depth >= (depthOfState.get(state) ?? Infinity)) return false;
    depthOfState.set(state, depth);
    return true;
  };

  let open = first.map(({ rows }) => ({ rows, depth: 0 }));
  let [nodesRun, hasPattern] = [0, false];
  const paces: number[] = [];
  while (open.length > 0 && !hasPattern && (paces.length === 0 || now() < deadline)) {
    const start = now();
    const fronts = open.slice(0, FIRST_UNITS.fronts).map(({ rows }) => rows);
    const result = runFrontUnit(spec, { fronts, budget, listing: null });
    paces.push(Math.max(result.nodes, 1) / Math.max(now() - start, 0.001));
    nodesRun += result.nodes;
    hasPattern = result.shortest !== null;
    open = [...open.slice(result.taken), ...result.open.filter(isNew)].sort((a, b) => a.depth - b.depth);
  }
  // The median, since any one may have been kept waiting, and the first builds the kernel.
  const nodesPerMs = paces.sort((a, b) => a - b)[paces.length >> 1]!;
  return { open: open.map(({ rows }) => rows), nodesRun, nodesPerMs, hasPattern };
}

function sampleNodes(
  enumerate: (breadth: number, isLate: (levels: number) => boolean) => Enumerated,
  now: Clock,
  deadline: number,
): TreeSample {
  let [weightedNodes, breadths, nodesRun, allRun, depth] = [0, 0, 0, 0, 0];
  for (let breadth = BREADTH.first; breadth >= BREADTH.first; ) {
    const start = now();
    const last = enumerate(breadth, (levels) => now() > deadline && (breadths > 0 || levels > MOST_LEVELS));
    const { nodes, hasPattern } = last;
    nodesRun = Math.max(nodesRun, last.nodesRun);
    if (nodes === last.nodesRun)
      return { nodes: { likely: nodes, low: nodes, high: nodes }, nodesRun, hasPattern };
    if (nodes === null) {
      if (hasPattern || breadths === 0 || last.levels > MOST_LEVELS)
        return { nodes: null, nodesRun, hasPattern };
      if (now() > deadline) break;
      breadth /= 2;
      continue;
    }
    allRun += last.nodesRun;
    depth = Math.max(depth, last.depth);
    weightedNodes += breadth * nodes;
    breadths += breadth;
    const affordable = (PLANNED_SHARE * (deadline - now())) / Math.max(now() - start, 0.001);
    const growth = Math.min(affordable, PLANNED_ROOM / last.roomUsed, BREADTH.growth);
    breadth = Math.min(breadth * growth, BREADTH.most);
  }
  const mean = Math.max(weightedNodes / breadths, nodesRun);
  const likely = mean * Math.max(1, Math.min(depth / SHORTFALL.layers, mean / allRun)) ** SHORTFALL.power;
  const spread = Math.max(SPREAD.least, (likely / nodesRun) ** SPREAD.power);
  return {
    nodes: { likely, low: Math.max(likely / spread, nodesRun), high: likely * spread },
    nodesRun,
    hasPattern: false,
  };
}

export function sampleTree(
  spec: FrontSpec,
  { fronts, milliseconds, isNew }: TreeRequest,
  { random = Math.random, now = (): number => performance.now() } = {},
): TreeSample {
  const start = now();
  const sampleUnder = (some: readonly WeightedFront[]): TreeSample =>
    withWorkspace(stripOf(spec, 0), (workspace) =>
      sampleNodes(
        (breadth, isLate) => new Enumeration(workspace, spec, random).estimate(some, breadth, isLate),
        now,
        start + milliseconds,
      ),
    );
  if (!isNew) return sampleUnder(fronts);

  const { open, ...run } = runFirstUnits(spec, fronts, now, start + FIRST_UNITS.share * milliseconds);
  if (run.hasPattern) return { ...run, nodes: null };
  const weight = Math.ceil(open.length / MOST_SAMPLED_FRONTS);
  const rest = sampleUnder(open.filter((_, at) => at % weight === 0).map((rows) => ({ rows, weight })));
  return {
    ...run,
    hasPattern: rest.hasPattern,
    nodesRun: run.nodesRun + rest.nodesRun,
    nodes: rest.nodes && added(rest.nodes, run.nodesRun),
  };
}
