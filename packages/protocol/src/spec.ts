import { counted, formatVelocity, nameOfRule } from '@knightlife/core';
import * as z from 'zod';
import { type FrontSpec, frontSpec } from './front-spec.ts';
import { seedSpec } from './seed-spec.ts';

/** What a search asks. Its hash is the search's id, so nothing about how it is run belongs here. */
export const spec = z.discriminatedUnion('kind', [...seedSpec.options, ...frontSpec.options]);
export type Spec = z.infer<typeof spec>;

export function isFrontSpec(spec: Spec): spec is FrontSpec {
  return spec.kind === 'glider' || spec.kind === 'oscillator';
}

function subjectOf(spec: Spec): string {
  switch (spec.kind) {
    case 'box':
      return `box ${spec.width}x${spec.height}`;
    case 'soup':
      return `${counted(spec.count, 'soup')} ${spec.width}x${spec.height}`;
    case 'cells':
      return `connected sets of ${spec.cells} cells`;
    case 'collide':
      return `collisions of ${abridged(spec.a)} and ${abridged(spec.b)}`;
    case 'pair':
      return `pairs of ${abridged(spec.a)} and ${abridged(spec.b)}`;
    case 'file':
      return counted(spec.count, 'listed seed');
    case 'glider':
      return `glider ${formatVelocity(spec)} width ${spec.width}`;
    case 'oscillator':
      return `oscillator period ${spec.period} width ${spec.width}`;
  }
}

function abridged(code: string): string {
  return code.length > 20 ? `${code.slice(0, 19)}…` : code;
}

/** A spec in a few words, such as "box 8x8 C4_4, Knight Life". */
export function titleOf(spec: Spec): string {
  const symmetric = 'symmetry' in spec && spec.symmetry !== 'C1' && spec.symmetry !== 'asymmetric';
  return `${subjectOf(spec)}${symmetric ? ` ${spec.symmetry}` : ''}, ${nameOfRule(spec.rule)}`;
}
