import { counted, formatVelocity } from '@knightlife/core';
import type { Description } from '../description.ts';
import { frontManifest, frontRoutes, frontStatus, type FrontStatus } from './documents.ts';
import { claimPart } from './independent.ts';
import { frontReport } from './report.ts';
import { frontSpec, type FrontSpec, gliderSpec, maxLength, oscillatorSpec } from './spec.ts';
import { beyondSpeedLimit, isAlong, keptRowsOf } from './terms.ts';
import { treeRequest, treeSample } from './tree-sample.ts';
import { frontUnit } from './unit.ts';

const VERDICTS = `The verdict is "found"; "none", which is exhaustive and holds for any length; or "undecided", if a limit cut the search short.`;

function subject(spec: FrontSpec): string {
  const sought = spec.kind === 'glider' ? formatVelocity(spec) : `period ${spec.period}`;
  const keep = keptRowsOf(spec);
  return [
    `${spec.kind} ${sought} width ${spec.width}`,
    spec.symmetry === 'asymmetric' ? isAlong(spec) && 'along' : spec.symmetry,
    spec.maxCells && `within ${counted(spec.maxCells, 'cell')}`,
    keep && `from ${counted(keep, 'given row')}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const family = {
  position: 2,
  kinds: {
    glider: {
      schema: gliderSpec,
      label: 'Glider',
      summary: 'Find a glider of a velocity within a width, or prove that there is none',
      details: VERDICTS,
      sweep: 'width',
      examples: [
        'glider --velocity "(2,1)c/3" --width 9',
        'glider --velocity c/2 --velocity 2c/3 --width 5..13 --symmetry mirror --max-time 10m',
        'glider --velocity 2c/3 --width 20 --from front.rle --keep 30',
      ],
    },
    oscillator: {
      schema: oscillatorSpec,
      label: 'Oscillator',
      summary: 'Find an oscillator of a period within a width, or prove that there is none',
      details: VERDICTS,
      sweep: 'width',
      examples: ['oscillator --period 4 --width 5', 'oscillator --period 3 --width 3..8'],
    },
  },
  schemas: {
    spec: frontSpec,
    unit: frontUnit,
    status: frontStatus,
    manifest: frontManifest,
    claim: claimPart,
    sampleRequest: treeRequest,
    sample: treeSample,
    retry: { maxLength },
  },
  routes: frontRoutes,
  subject,
  remark: beyondSpeedLimit,
  report: frontReport,
} satisfies Description<FrontSpec, FrontStatus>;
