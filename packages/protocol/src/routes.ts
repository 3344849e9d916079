import { HIGHEST_LIMITS } from '@knightlife/core';
import * as z from 'zod';
import { apgcode, count, ruleText, workerId } from './fields.ts';
import { estimate, launchRequest, maxSeconds, requestedSpec } from './launch.ts';
import { manifest } from './manifest.ts';
import { pageOf, pageQuery } from './page.ts';
import { objectFacts, patternDetail, patternEntry, patternKind, patternQuery } from './pattern.ts';
import { frontierRow, lifespanRecord } from './records.ts';
import { holdout, searchState, searchStatus, throughput } from './status.ts';
import { work } from './task.ts';
import { workerStatus } from './worker.ts';

/** `input` holds the path's `:fields` too; the rest is the query of a GET or the JSON body of a POST. */
export interface Route<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  method: 'GET' | 'POST';
  path: string;
  summary: string;
  input: Input;
  output: Output;
}

const method =
  (method: Route['method']) =>
  <Input extends z.ZodObject, Output extends z.ZodType>(
    path: string,
    summary: string,
    input: Input,
    output: Output,
  ): Route<Input, Output> => ({ method, path: `/api${path}`, summary, input, output });
const get = method('GET');
const post = method('POST');

const nothing = z.strictObject({});
const aSearch = z.strictObject({ id: z.string().min(1).max(40).describe('An id, or the start of one') });
const states = z
  .string()
  .max(100)
  .transform((text) => text.split(','))
  .pipe(z.array(searchState))
  .describe('One state, or several with commas between them');
const aRule = z.strictObject({ rule: ruleText.prefault('knight') });

/** The whole API, once: the server, the client and the OpenAPI document are all made from this table. */
export const routes = {
  searches: get(
    '/searches',
    'List searches, newest first',
    pageQuery.extend({ state: states.optional() }),
    pageOf(searchStatus),
  ),
  launch: post('/searches', 'Launch a search, or resume the same one', launchRequest, searchStatus),
  estimate: post(
    '/estimates',
    "Give a search's size and likely time without launching it",
    z.strictObject({ spec: requestedSpec }),
    estimate,
  ),
  search: get('/searches/:id', "Give a search's progress and result", aSearch, searchStatus),
  pause: post('/searches/:id/pause', 'Pause a search', aSearch, searchStatus),
  resume: post(
    '/searches/:id/resume',
    'Resume a paused, cancelled or failed search',
    aSearch.extend({ maxSeconds: maxSeconds.optional() }),
    searchStatus,
  ),
  cancel: post('/searches/:id/cancel', 'Cancel a search, keeping what it found', aSearch, searchStatus),
  retry: post('/searches/:id/retry', "Run a search's failed units again", aSearch, searchStatus),
  throughput: get('/searches/:id/throughput', "Give a search's rate over time", aSearch, throughput),
  holdouts: get(
    '/searches/:id/holdouts',
    'List the seeds that a search left unresolved',
    aSearch.extend(pageQuery.shape),
    pageOf(holdout),
  ),
  retryHoldouts: post(
    '/searches/:id/holdouts/retry',
    'Launch a search of the holdouts with higher limits: by default four times as high',
    aSearch.extend({
      maxGenerations: z.int().min(1).max(HIGHEST_LIMITS.maxGenerations).optional(),
      maxPopulation: z.int().min(1).max(HIGHEST_LIMITS.maxPopulation).optional(),
      maxLength: z.int().min(1).optional(),
    }),
    searchStatus,
  ),
  unit: get(
    '/searches/:id/units/:unit',
    'Give one unit, to run it by hand',
    aSearch.extend({ unit: z.coerce.number<number | string>().int().min(1) }),
    work,
  ),
  manifest: get(
    '/searches/:id/manifest',
    "Export a search's manifest",
    aSearch.extend({
      brief: z
        .union([z.boolean(), z.stringbool()], 'use true or false')
        .optional()
        .describe('Of a seed search, list only the smallest object of each kind and period'),
    }),
    manifest,
  ),
  patterns: get('/patterns', 'Query the catalogue', patternQuery, pageOf(patternEntry)),
  pattern: get(
    '/patterns/:code',
    'Give one pattern; without a rule, Knight Life is preferred',
    z.strictObject({ code: apgcode, rule: ruleText.optional() }),
    patternDetail,
  ),
  importPatterns: post(
    '/patterns',
    'Replay objects and add them to the catalogue',
    z.strictObject({ objects: z.array(z.strictObject({ code: apgcode, rule: ruleText })).max(10_000) }),
    z.array(objectFacts.extend({ rule: z.string(), isNew: z.boolean() })),
  ),
  rules: get('/rules', "List the catalogue's rules", nothing, z.array(z.string())),
  searchedRules: get('/searched-rules', "List the searches' rules", nothing, z.array(z.string())),
  periods: get(
    '/periods',
    'Give the smallest object of each period: still lifes and oscillators, unless `kind` says otherwise',
    aRule.extend({ kind: patternKind.optional() }),
    z.array(patternEntry),
  ),
  lifespans: get('/lifespans', "Give each search's longest-lived seed", aRule, z.array(lifespanRecord)),
  frontier: get('/frontier', 'Give what the glider searches have established', aRule, z.array(frontierRow)),
  workers: get('/workers', 'List workers', nothing, z.array(workerStatus)),
  pardon: post(
    '/workers/:id/pardon',
    'Let a quarantined worker try admission again',
    z.strictObject({ id: workerId }),
    workerStatus,
  ),
  about: get(
    '/about',
    'Describe the coordinator',
    nothing,
    z.object({ version: z.string(), transport: z.enum(['redis', 'in-process']), patterns: count }),
  ),
};

export type RouteName = keyof typeof routes;
export type RouteInput<Name extends RouteName> = z.input<(typeof routes)[Name]['input']>;
export type RouteOutput<Name extends RouteName> = z.output<(typeof routes)[Name]['output']>;

/** The same calls whether the coordinator is in this process or across the network. */
export type Api = { [Name in RouteName]: (input: RouteInput<Name>) => Promise<RouteOutput<Name>> };

/** What answers each route, given input that has been validated. */
export type Handlers = {
  [Name in RouteName]: (
    input: z.output<(typeof routes)[Name]['input']>,
  ) => RouteOutput<Name> | Promise<RouteOutput<Name>>;
};

export function apiFrom(call: (name: RouteName, route: Route, input: object) => Promise<unknown>): Api {
  const calls = Object.entries(routes).map(([name, route]) => [
    name,
    (input: object) => call(name as RouteName, route, input),
  ]);
  return Object.fromEntries(calls) as Api;
}
