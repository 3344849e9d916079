import { formatVelocity, nameOfRule } from '@knightlife/core';
import { type Spec, spec as specSchema } from '@knightlife/protocol';
import { shellWord } from '../views/command-line.ts';

/** The fields that a spec can do without, each with its flag. */
const OPTIONAL_FLAGS = {
  symmetry: '--symmetry',
  seed: '--seed',
  density: '--density',
  maxGenerations: '--max-generations',
  maxPopulation: '--max-population',
  maxLength: '--max-length',
  limit: '--limit',
  rule: '--rule',
} as const;

type OptionalField = keyof typeof OPTIONAL_FLAGS;
type OptionalFields = Pick<Spec, 'kind'> & Partial<Record<OptionalField, string | number>>;

function requiredWords(spec: Spec): (string | number)[] {
  switch (spec.kind) {
    case 'box':
      return [`${spec.width}x${spec.height}`];
    case 'soup':
      return [`${spec.width}x${spec.height}`, '--count', spec.count];
    case 'cells':
      return [spec.cells];
    case 'collide':
    case 'pair':
      return [spec.a, spec.b];
    case 'file':
      return [];
    case 'glider':
      return ['--velocity', formatVelocity(spec), '--width', spec.width];
    case 'oscillator':
      return ['--period', spec.period, '--width', spec.width];
  }
}

function optionalWords(spec: OptionalFields): (string | number)[] {
  return (Object.keys(OPTIONAL_FLAGS) as OptionalField[]).flatMap((field) => {
    const value = spec[field];
    if (value === undefined) return [];
    const defaults: OptionalFields = specSchema.parse({ ...spec, [field]: undefined });
    if (value === defaults[field]) return [];
    return [OPTIONAL_FLAGS[field], field === 'rule' ? nameOfRule(String(value)) : value];
  });
}

/** The shell command that launches this very search. That of a file search reads its seeds from standard input. */
export function searchCommand(spec: Spec): string {
  const words = ['knightlife', 'search', spec.kind, ...requiredWords(spec), ...optionalWords(spec)];
  return words.map((word) => shellWord(String(word))).join(' ');
}
