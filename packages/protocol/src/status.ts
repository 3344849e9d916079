import * as z from 'zod';
import { count, searchId } from './fields.ts';
import { frontSpec } from './front-spec.ts';
import { patternEntry } from './pattern.ts';
import { seedSpec } from './seed-spec.ts';
import { growth, holdoutReason, seedTotals } from './seed-unit.ts';

export const searchState = z.enum(['running', 'paused', 'done', 'cancelled', 'failed']);
export type SearchState = z.infer<typeof searchState>;

export const progress = z.object({
  unitsDone: count,
  unitsOpen: count.describe('Made and not yet accepted, the running ones included'),
  unitsRunning: count,
  unitsFailed: count,
  queueDepth: count.describe('Sent, and waiting for a worker'),
  workers: count,
  rate: z.number().describe('Seeds or nodes a second, lately'),
  etaSeconds: z.number().nullable(),
  fraction: z.number().nullable().describe('From 0 to 1; null where the size is unknown'),
});
export type Progress = z.infer<typeof progress>;

export const auditCoverage = z.object({ percent: z.number(), passed: count, pending: count });

const commonStatus = z.object({
  id: searchId,
  state: searchState,
  name: z.string().nullable(),
  title: z.string(),
  createdAt: z.iso.datetime(),
  lastResultAt: z.iso.datetime().nullable(),
  elapsedSeconds: z.number().describe('Time spent running'),
  progress,
  audit: auditCoverage,
  failures: z.array(z.object({ unit: count, error: z.string(), command: z.string() })),
});

export const holdout = z.object({
  rank: count,
  reason: holdoutReason,
  growth: growth.nullable(),
  rle: z.string(),
});
export type Holdout = z.infer<typeof holdout>;

export const seedSummary = seedTotals.extend({
  spec: seedSpec,
  longest: z.object({ lifespan: count, rle: z.string() }).nullable(),
  objects: count.describe('Distinct objects found'),
  smallest: z
    .array(patternEntry)
    .describe(
      'The smallest object found of each kind and period, among those in which some cell has the whole period',
    ),
  gliders: z.array(patternEntry).describe('The first 20, by period and size'),
  growing: z.array(growth.extend({ rle: z.string() })).describe('The first 20 guns and puffers'),
});
export type SeedSummary = z.infer<typeof seedSummary>;

export const verdict = z.enum(['found', 'none', 'undecided']);

export const frontSummary = z.object({
  spec: frontSpec,
  verdict: verdict.describe('`undecided` until the search has found a pattern or is done'),
  patterns: z.array(patternEntry),
  reason: z.string().optional().describe('Why it is undecided, or why `none` needed no search'),
  partial: z.string().optional().describe('RLE of the longest partial result'),
  nodes: count,
  openFronts: count,
  depth: count.describe('Rows of the longest partial result'),
});
export type FrontSummary = z.infer<typeof frontSummary>;

export const seedStatus = commonStatus.extend(seedSummary.shape);
export type SeedStatus = z.infer<typeof seedStatus>;

export const frontStatus = commonStatus.extend(frontSummary.shape);
export type FrontStatus = z.infer<typeof frontStatus>;

export const searchStatus = z.union([seedStatus, frontStatus]);
export type SearchStatus = z.infer<typeof searchStatus>;

export function isFrontStatus(status: SearchStatus): status is FrontStatus {
  return 'verdict' in status;
}

export const throughput = z.array(z.object({ time: z.iso.datetime(), rate: z.number() }));
export type Throughput = z.infer<typeof throughput>;
