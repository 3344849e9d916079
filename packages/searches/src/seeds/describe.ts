import { abridged, boxesWith, counted, countSeeds, normaliseSpace } from '@knightlife/core';
import * as z from 'zod';
import type { Description } from '../description.ts';
import { seedManifest, seedRoutes, seedStatus, type SeedStatus } from './documents.ts';
import { rangeRequest, rangeSample } from './range-sample.ts';
import { seedReport } from './report.ts';
import {
  boxSpec,
  cellsSpec,
  collideSpec,
  listedSeeds,
  mutateSpec,
  pairSpec,
  type RequestedSeeds,
  seedRun,
  seedSpec,
  type SeedSpec,
  soupSpec,
} from './spec.ts';
import { seedUnit } from './unit.ts';

function targetsIn(b: string, noun: string = 'target'): string {
  const { length } = b.split(',');
  return length > 1 ? counted(length, noun) : abridged(b);
}

function symmetryOf({ symmetry }: Extract<SeedSpec, { symmetry: string }>): string {
  return symmetry === 'C1' ? '' : ` ${symmetry}`;
}

function boxOf(spec: Extract<SeedSpec, { width: number }>): string {
  return `${spec.width}x${spec.height}${symmetryOf(spec)}`;
}

function spaceOf(spec: SeedSpec): string {
  switch (spec.kind) {
    case 'box':
      return `box ${boxOf(spec)}`;
    case 'soup':
      return `${spec.count ? counted(spec.count, 'soup') : 'endless soups'} ${boxOf(spec)}`;
    case 'cells':
      return `connected sets of ${spec.cells} cells`;
    case 'collide':
      return `collisions of ${abridged(spec.a)} and ${targetsIn(spec.b)}${spec.third ? ` and ${abridged(spec.third)}` : ''}`;
    case 'pair':
      return `pairs of ${abridged(spec.a)} and ${targetsIn(spec.b)}`;
    case 'mutate':
      return `${counted(spec.count, 'mutant')}${symmetryOf(spec)} of ${targetsIn(spec.objects, 'object')}`;
    case 'file':
      return counted(spec.count, 'listed seed');
  }
}

function subject(spec: SeedSpec): string {
  return `${spaceOf(spec)}${spec.census === 'brief' ? ', brief' : ''}`;
}

/** Knight Life's 7x5, with 8 billion seeds, leaves 800,000 different objects. */
const MANY_SEEDS = 1e9;

function censusAdvice(spec: RequestedSeeds): string | null {
  const seeds = spec.kind === 'file' || spec.census === 'brief' ? null : countSeeds(spec);
  if (seeds === null || seeds < MANY_SEEDS) return null;
  return `A full census of ${counted(seeds, 'seed')} can fill a disk, and holds up a cluster. A brief one (--census brief) gives the same totals, gliders and smallest objects`;
}

function changeOfSize(requested: RequestedSeeds): string | null {
  if (requested.kind !== 'box' && requested.kind !== 'soup') return null;
  const { width, height } = normaliseSpace(requested);
  if (width * height === requested.width * requested.height) return null;
  const { symmetry } = requested;
  return `${symmetry} symmetry needs ${boxesWith(symmetry)}, so ${requested.width}x${requested.height} becomes ${width}x${height}`;
}

const BOX = { WxH: ['width', 'height'] };
const MANY = 'may be many: a file or a folder of objects, or a query of the catalogue.';
const TWO_OBJECTS = { A: ['a'], B: ['b'] };

export const family = {
  position: 1,
  kinds: {
    box: {
      schema: boxSpec,
      label: 'Box',
      summary: 'Run every seed that fits a box',
      details: 'Each runs once, up to rotation and reflection.',
      arguments: BOX,
      examples: ['box 5x5', 'box 8x8 --symmetry C4_4', 'box 6x6 --max-time 10m', 'box 3x3 --rule B3/S23'],
    },
    soup: {
      schema: soupSpec,
      label: 'Soup',
      summary: 'Run random seeds',
      details:
        'Symmetric soups are the richest in rare periods. A higher count goes on from an earlier run of the same soups.',
      arguments: BOX,
      examples: [
        'soup 16x16 --count 1e6 --symmetry C4_4',
        'soup 16x16 --symmetry C4_4 --until-period 37,39,40',
      ],
    },
    cells: {
      schema: cellsSpec,
      label: 'Cells',
      summary: 'Run every connected set of so many cells',
      arguments: { N: ['cells'] },
      examples: ['cells 7'],
    },
    collide: {
      schema: collideSpec,
      label: 'Collide',
      summary: 'Collide two objects, in every phase and offset',
      details: `Each collision is classed, for "reactions" to list. B ${MANY}`,
      arguments: TWO_OBJECTS,
      examples: [
        'collide glider.rle glider.rle',
        'collide xq4_153 xs4_33 --rule B3/S23',
        'collide glider.rle catalogue:kind=still-life,population=..8',
        'collide xq4_153 xq4_153 --third xs4_33 --rule B3/S23',
      ],
    },
    pair: {
      schema: pairSpec,
      label: 'Pair',
      summary: 'Set two still lifes or oscillators side by side, in every way that they touch',
      details: `Some pairs make a longer period. B ${MANY}`,
      arguments: TWO_OBJECTS,
      examples: ['pair xp4_082o5c2z102 xp10_08i0l48z52a', 'pair p3.rle p7.rle'],
    },
    mutate: {
      schema: mutateSpec,
      label: 'Mutate',
      summary: 'Run small random changes to known objects',
      details: `Mutants of oscillators, and theirs in turn, are a source of rare periods. OBJECTS ${MANY}`,
      arguments: { OBJECTS: ['objects'] },
      examples: [
        'mutate xp10_08i0l48z52a --count 1e5',
        'mutate catalogue:kind=oscillator,period=13.. --count 1e7 --symmetry C2_2 --census brief',
      ],
    },
    file: {
      schema: listedSeeds,
      label: 'List',
      summary: 'Run your own seeds',
      arguments: { FILE: ['seeds'] },
      examples: ['file seeds.rle', 'file collection/ --rule B3/S23'],
    },
  },
  schemas: {
    spec: seedSpec,
    unit: seedUnit,
    status: seedStatus,
    manifest: seedManifest,
    claim: seedUnit,
    sampleRequest: rangeRequest,
    sample: rangeSample,
    retry: {
      maxGenerations: z.optional(seedRun.maxGenerations.unwrap()),
      maxPopulation: z.optional(seedRun.maxPopulation.unwrap()),
    },
  },
  routes: seedRoutes,
  subject,
  remark: (requested: RequestedSeeds) =>
    [changeOfSize(requested), censusAdvice(requested)].filter(Boolean).join('. ') || null,
  report: seedReport,
} satisfies Description<SeedSpec, SeedStatus>;
