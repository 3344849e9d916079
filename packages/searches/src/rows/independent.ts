// A glider search's claims as `verify` states them, and hands them to the independent checker.
import { counted, figure, nameOfRule } from '@knightlife/core';
import { count } from '@knightlife/protocol';
import * as z from 'zod';
import type { UnitClaim } from '../check.ts';
import { accountOf } from './account.ts';
import { claimSchema, claimsOf } from './claims.ts';
import type { FrontManifest } from './documents.ts';
import { lengthLimitOf } from './record.ts';
import { soughtBy, widthOf } from './wording.ts';

/** The checker takes about a second over this many of the engine's nodes. */
const NODES_IN_A_PART = 500_000;
const MOST_PARTS = 256;

export const claimPart = z.object({
  claim: claimSchema,
  part: z.tuple([count, z.int().min(1).max(MOST_PARTS)]),
});
export type ClaimPart = z.infer<typeof claimPart>;

const outcome = z.union([z.object({ outcome: z.literal('holds') }), z.object({ fault: z.string() })]);

export function unitLabel(round: number, index: number): string {
  return `round ${round}, number ${index + 1} in the manifest`;
}

export function unitClaims(manifest: FrontManifest): UnitClaim[] {
  return claimsOf(manifest).map(({ index, claim }) => {
    const { round, result } = manifest.units[index]!;
    const length = Math.min(1 + Math.floor(result.nodes / NODES_IN_A_PART), MOST_PARTS);
    return {
      unit: index,
      label: unitLabel(round, index),
      isDivisible: true,
      parts: () => Array.from({ length }, (_, part) => ({ claim, part: [part, length] })),
      faultIn: (outputs) =>
        outputs.map((output) => outcome.parse(output)).find((one) => 'fault' in one)?.fault ?? null,
    };
  });
}

export function claimInWords(manifest: FrontManifest): string {
  const { spec, verdict, found } = manifest;
  const strip = `a strip of ${widthOf(spec)} in ${nameOfRule(spec.rule)}`;
  if (verdict === 'none')
    return `No ${soughtBy(spec)}${spec.maxCells ? '' : ' of any length'} fits ${strip}.`;
  if (verdict === 'found')
    return `A ${soughtBy(spec)} fits ${strip}, and none is shorter than the ${figure(found.length)} listed.`;
  const length = lengthLimitOf(spec, accountOf(manifest).record);
  return `No ${soughtBy(spec)} of up to ${counted(length, 'row')} fits ${strip}.`;
}
