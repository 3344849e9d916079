import { checkClaim, type ClaimCheck } from '@knightlife/core';
import type { Runner } from '../family.ts';
import { runFrontUnit } from './engine/run-front-unit.ts';
import { sampleTree } from './sample.ts';
import type { ClaimPart } from './independent.ts';
import type { FrontSpec } from './spec.ts';
import type { TreeRequest } from './tree-sample.ts';
import type { FrontUnit } from './unit.ts';

export const family = {
  runs: ['glider', 'oscillator'],
  run: runFrontUnit,
  sample: (spec, request: TreeRequest) => sampleTree(spec, request),
  check: (_, { claim, part }: ClaimPart): ClaimCheck => checkClaim(claim, { part }),
} satisfies Runner<FrontSpec, FrontUnit>;
