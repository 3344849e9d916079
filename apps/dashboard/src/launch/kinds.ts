import { DEFAULT_LIMITS, SYMMETRIES } from '@knightlife/core';
import { DEFAULT_AUDIT_PERCENT, type RequestedSpec, STRIP_SYMMETRIES } from '@knightlife/protocol';
import type { FieldLook } from '../parts/field.tsx';

export type Kind = RequestedSpec['kind'];

/** A field with no `initial` value may be left empty. */
export interface Question extends FieldLook {
  initial?: string;
}

/** Keyed by the API's name for each field. */
export type Questions = Readonly<Record<string, Question>>;

const numeric = (label: string, initial: number, hint?: string): Question => ({
  label,
  type: 'number',
  initial: String(initial),
  hint,
});
const optional = (label: string, placeholder: string | number, hint?: string): Question => ({
  label,
  type: 'number',
  placeholder: String(placeholder),
  hint,
});
const symmetry = (names: readonly string[], initial: string): Question => ({
  label: 'Symmetry',
  choices: names.map((name) => [name, name]),
  initial,
});

const rule: Question = { label: 'Rule', placeholder: 'Knight Life', hint: 'Or B36/S23/NK, or B3/S23' };

const TWO_OBJECTS: Questions = {
  a: { label: 'First object', initial: '', hint: 'An apgcode from the catalogue' },
  b: { label: 'Second object', initial: '', hint: 'An apgcode from the catalogue' },
  rule,
};

const SEED_LIMITS: Questions = {
  maxGenerations: optional('Generation limit', DEFAULT_LIMITS.maxGenerations),
  maxPopulation: optional('Population limit', DEFAULT_LIMITS.maxPopulation),
};

const FRONT_LIMITS: Questions = {
  maxLength: optional('Greatest length', 'Any', 'In rows'),
  limit: optional('Patterns wanted', 'The shortest'),
};

interface KindOfSearch {
  label: string;
  summary: string;
  questions: Questions;
  /** Part of the spec too, but seldom changed. */
  limits: Questions;
}

export const KINDS: Readonly<Record<Kind, KindOfSearch>> = {
  box: {
    label: 'Box',
    summary: 'Runs every seed that fits a box, each once up to rotation and reflection.',
    questions: {
      width: numeric('Width', 5),
      height: numeric('Height', 5),
      symmetry: symmetry(SYMMETRIES, 'C1'),
      rule,
    },
    limits: SEED_LIMITS,
  },
  soup: {
    label: 'Soup',
    summary: 'Runs random seeds. Symmetric soups are the richest in rare periods.',
    questions: {
      width: numeric('Width', 16),
      height: numeric('Height', 16),
      symmetry: symmetry(SYMMETRIES, 'C4_4'),
      count: numeric('Soups', 100_000),
      density: optional('Density', 0.5, 'Between 0 and 1'),
      seed: { label: 'Random seed', placeholder: 'knightlife', hint: 'The same text gives the same soups' },
      rule,
    },
    limits: SEED_LIMITS,
  },
  cells: {
    label: 'Cells',
    summary: 'Runs every connected set of so many cells.',
    questions: { cells: numeric('Cells', 7), rule },
    limits: SEED_LIMITS,
  },
  collide: {
    label: 'Collide',
    summary: 'Runs the ways in which two objects can meet.',
    questions: TWO_OBJECTS,
    limits: SEED_LIMITS,
  },
  pair: {
    label: 'Pair',
    summary: 'Runs the ways in which two still lifes or oscillators can touch. Some make a longer period.',
    questions: TWO_OBJECTS,
    limits: SEED_LIMITS,
  },
  file: {
    label: 'List',
    summary: 'Runs your own seeds.',
    questions: {
      seeds: {
        label: 'Seeds',
        type: 'lines',
        initial: '',
        hint: 'Paste them one after another: RLE, plaintext or apgcodes',
      },
      rule: { ...rule, placeholder: "The seeds' own" },
    },
    limits: SEED_LIMITS,
  },
  glider: {
    label: 'Glider',
    summary: 'Finds the shortest gliders of a velocity within a width, or proves that there are none.',
    questions: {
      velocity: { label: 'Velocity', initial: '(2,1)c/3', hint: 'Or c/2, or c/4 diagonal' },
      width: numeric('Width', 9),
      symmetry: symmetry(STRIP_SYMMETRIES, 'asymmetric'),
      rule,
    },
    limits: FRONT_LIMITS,
  },
  oscillator: {
    label: 'Oscillator',
    summary: 'Finds the shortest oscillators of a period within a width, or proves that there are none.',
    questions: {
      period: numeric('Period', 2),
      width: numeric('Width', 5),
      symmetry: symmetry(STRIP_SYMMETRIES, 'asymmetric'),
      rule,
    },
    limits: FRONT_LIMITS,
  },
};

/** How a search is run. None of these changes its id or its result. */
export const NAMING: Questions = { name: { label: 'Name', placeholder: 'Optional' } };
export const RUNNING: Questions = {
  audit: optional('Audit', DEFAULT_AUDIT_PERCENT, 'Percent of the units to run twice'),
  unitSize: optional('Unit size', 'Automatic'),
  maxSeconds: optional('Pause after', 'Never', 'In seconds'),
};
