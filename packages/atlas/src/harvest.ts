import type { Api, SearchStatus } from '@knightlife/api';
import {
  counted,
  decodeApgcode,
  formatVelocity,
  type Growth,
  nameOfRule,
  natureOf,
  parseRule,
  type Pattern,
  readRle,
  shellWord,
  step,
  velocityOfMotion,
} from '@knightlife/core';
import { everyItem, LARGEST_PAGE, type PatternEntry } from '@knightlife/protocol';
import { searchCommand } from '@knightlife/searches';
import { familyNameOf } from '@knightlife/searches/describe';
import type { HuntStatus } from '@knightlife/searches/hunt/documents.ts';
import type { RangeStatus } from '@knightlife/searches/ranges/documents.ts';
import type { FrontStatus } from '@knightlife/searches/rows/documents.ts';
import type { SeedStatus } from '@knightlife/searches/seeds/documents.ts';
import type { Exhibit, ObjectFacts } from './exhibit.ts';
import { reactionExhibits } from './reactions.ts';
import type { HuntRecord, RangeRecord, SearchRecord, SeedRecord } from './search-list.ts';

function isSeedStatus(status: SearchStatus): status is SeedStatus {
  return familyNameOf(status.spec) === 'seeds';
}

function isFrontStatus(status: SearchStatus): status is FrontStatus {
  return familyNameOf(status.spec) === 'rows';
}

function isRangeStatus(status: SearchStatus): status is RangeStatus<RangeRecord['spec']> & SearchStatus {
  return status.spec.kind === 'tails' || status.spec.kind === 'catalysts';
}

function isHuntStatus(status: SearchStatus): status is HuntStatus {
  return status.spec.kind === 'hunt';
}

/** What a ledger has to offer an atlas, in one rule. */
export interface Harvest {
  exhibits: Exhibit[];
  records: SearchRecord[];
  statuses: Map<string, SearchStatus>;
}

function objectPath(entry: PatternEntry): string {
  const { forward, sideways, period } = velocityOfMotion(entry);
  return forward > 0 ? `gliders/${forward}-${sideways}c${period}.rle` : `oscillators/p${period}.rle`;
}

function sparsestPhase({ code, rule, population }: PatternEntry): Pattern {
  let phase = decodeApgcode(code);
  while (phase.length > population) phase = step(phase, parseRule(rule));
  return phase;
}

type Origin = Pick<ObjectFacts, 'search' | 'seed' | 'command'>;

/** A file search's list stays in its ledger, so its command is given just the seed that matters. */
function originOf({ id, spec }: SearchStatus, seedRle: string | null): Origin {
  const seed = seedRle?.replace(/^x.*\n|\n/g, '');
  const input = spec.kind === 'file' ? `echo ${shellWord(seed!)} | ` : '';
  return { search: id, seed, command: input + searchCommand(spec) };
}

function objectExhibit(entry: PatternEntry, statuses: Harvest['statuses']): Exhibit {
  const { rule, period, dx, dy, population, code, foundBy } = entry;
  const status = foundBy && statuses.get(foundBy.search);
  return {
    path: objectPath(entry),
    title: `${nameOfRule(rule)}: ${natureOf(entry)}, ${counted(population, 'cell')}`,
    rule,
    cells: sparsestPhase(entry),
    facts: { period, dx, dy, population, code, ...(status && originOf(status, foundBy.seed)) },
  };
}

function longestExhibit(status: SearchStatus): Exhibit[] {
  if (!isSeedStatus(status)) return [];
  const { id, spec, state, longest, unresolved } = status;
  if (spec.kind !== 'box' || !longest) return [];
  const box = [`${spec.width}x${spec.height}`, ...(spec.symmetry === 'C1' ? [] : [spec.symmetry])];
  const standing = state === 'done' && unresolved === 0 ? 'proved' : 'best known';
  return [
    {
      path: `longest/${box.join('_')}.rle`,
      title: `${nameOfRule(spec.rule)}: ${box.join(' ')} seed that lives ${counted(longest.lifespan, 'generation')}`,
      rule: spec.rule,
      cells: readRle(longest.rle),
      facts: { lifespan: longest.lifespan, standing, search: id, command: searchCommand(spec) },
    },
  ];
}

function growthExhibits(status: SearchStatus): Exhibit[] {
  const { rule } = status.spec;
  const growing = isRangeStatus(status)
    ? status.growing.map(({ class: kind, period, outputs, rle }) => ({
        kind: kind as Growth['kind'],
        period,
        emits: outputs.map(({ code }) => code),
        rle,
      }))
    : isSeedStatus(status)
      ? status.growing
      : [];
  return growing.map(({ kind, period, emits, rle }) => ({
    path: `growth/${kind}-p${period}.rle`,
    title: `${nameOfRule(rule)}: seed of a period ${period} ${kind}`,
    rule,
    cells: readRle(rle),
    facts: { kind, period, emits: emits.join(' '), ...originOf(status, rle), seed: undefined },
  }));
}

/** A status lists only the first few, so all are counted among the holdouts. */
async function countGrowth(
  api: Api,
  { id, unresolved }: SeedStatus,
): Promise<Pick<SeedRecord, 'guns' | 'puffers' | 'growing'>> {
  if (unresolved === 0) return { guns: 0, puffers: 0 };
  const counts = { guns: 0, puffers: 0, growing: 0 };
  for await (const { growth, reason } of everyItem((after) =>
    api.holdouts({ id, after, limit: LARGEST_PAGE }),
  )) {
    if (growth) counts[`${growth.kind}s`]++;
    else if (reason === 'population') counts.growing++;
  }
  return counts;
}

async function recordOf(api: Api, status: SeedStatus | FrontStatus): Promise<SearchRecord> {
  const { id, state } = status;
  if (isFrontStatus(status)) {
    if (status.contradiction) throw new Error(`${status.contradiction}; verify it, or compute it afresh`);
    const { spec, verdict, assurance, noneUpToLength, patterns, nodes, depth } = status;
    const found = patterns.length > 0 && { population: Math.min(...patterns.map((one) => one.population)) };
    return { id, state, spec, verdict, assurance, noneUpToLength, ...found, nodes, depth };
  }
  const { spec, seeds, died, moving, unresolved: holdouts, longest, residue } = status;
  const gliders = [...status.gliders, ...status.smallest.filter(({ kind }) => kind === 'glider')];
  const velocities = [...new Set(gliders.map((glider) => formatVelocity(velocityOfMotion(glider))))];
  const growth = await countGrowth(api, status);
  const lifespan = longest?.lifespan ?? null;
  return {
    id,
    state,
    spec,
    seeds,
    died,
    moving,
    holdouts,
    ...growth,
    ...(status.retryOf && { retryOf: status.retryOf }),
    velocities,
    lifespan,
    residue,
    ...(status.reactions && Object.keys(status.reactions).length > 0 && { reactions: status.reactions }),
  };
}

function rangeRecordOf({
  id,
  state,
  spec,
  counts,
  objects,
  reactions,
}: RangeStatus<RangeRecord['spec']>): RangeRecord {
  return { id, state, spec, tried: counts.tries ?? counts.sets ?? 0, gliders: objects, reactions };
}

function huntRecordOf({ id, state, spec, nodes, patterns, depth, partial }: HuntStatus): HuntRecord {
  return { id, state, spec, nodes, gliders: patterns.length, depth, partial };
}

export async function harvest(api: Api, rule: string): Promise<Harvest> {
  const limit = LARGEST_PAGE;
  const smallest = new Map((await api.periods({ rule })).map((entry) => [objectPath(entry), entry]));
  for await (const glider of everyItem((after) =>
    api.patterns({ rule, kind: 'glider', sort: 'size', limit, after }),
  )) {
    if (!smallest.has(objectPath(glider))) smallest.set(objectPath(glider), glider);
  }

  // After the objects, so that every search which they name is listed.
  const statuses: Harvest['statuses'] = new Map();
  const records: SearchRecord[] = [];
  for await (const status of everyItem((after) => api.searches({ after }))) {
    if (status.spec.rule !== rule) continue;
    statuses.set(status.id, status);
    if (isSeedStatus(status) || isFrontStatus(status)) records.push(await recordOf(api, status));
    else if (isRangeStatus(status)) records.push(rangeRecordOf(status));
    else if (isHuntStatus(status)) records.push(huntRecordOf(status));
  }
  const objects = [...smallest.values()].map((entry) => objectExhibit(entry, statuses));
  const seeds = [...statuses.values()].flatMap((status) => [
    ...longestExhibit(status),
    ...growthExhibits(status),
  ]);
  const commands = new Map(
    records.flatMap(({ id, spec, ...record }) => ('reactions' in record ? [[id, searchCommand(spec)]] : [])),
  );
  return {
    exhibits: [...objects, ...seeds, ...(await reactionExhibits(api, rule, commands))],
    records,
    statuses,
  };
}
