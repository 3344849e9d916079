import type { Velocity } from '@knightlife/core';
import * as z from 'zod';
import { asked, ruleField } from '../question.ts';
import { FRONT_LIMITS } from './limits.ts';

export const UPRIGHT_SYMMETRIES = ['asymmetric', 'mirror', 'glide', 'gutter'] as const;
export const STRIP_SYMMETRIES = [
  ...UPRIGHT_SYMMETRIES,
  'diagonal',
  'diagonal-glide',
  'half-turn',
  'quarter-turn',
] as const;
export const STRIPS = ['upright', 'along'] as const;
export type StripSymmetry = (typeof STRIP_SYMMETRIES)[number];

export function upTo(name: keyof typeof FRONT_LIMITS, label: string = name): z.ZodInt {
  const message = `the ${label} must be a whole number from 1 to ${FRONT_LIMITS[name]}`;
  return z.int(message).min(1, message).max(FRONT_LIMITS[name], message);
}

export const maxLength = upTo('maxLength', 'greatest length').optional();

function strip(initialWidth: number) {
  return {
    width: asked(upTo('width'), {
      label: 'Width',
      help: 'columns in the strip',
      value: 'W',
      initial: initialWidth,
    }),
    symmetry: asked(
      z
        .enum(STRIP_SYMMETRIES, `the symmetry must be one of ${STRIP_SYMMETRIES.join(', ')}`)
        .default('asymmetric'),
      { label: 'Symmetry', help: 'about the middle of the strip; the turns are for oscillators', value: 'S' },
    ),
    rule: ruleField,
    maxLength: asked(maxLength, {
      label: 'Greatest length',
      help: 'look no further than this many rows',
      otherwise: 'any',
      isSeldomChanged: true,
    }),
    maxCells: asked(upTo('maxCells', 'most cells').optional(), {
      label: 'Most cells',
      help: 'only patterns with at most this many cells in some generation',
      isInTitle: true,
      otherwise: 'any',
      isSeldomChanged: true,
    }),
    limit: asked(upTo('limit').optional(), {
      label: 'Patterns wanted',
      help: 'the first so many by length',
      otherwise: 'the shortest',
      isSeldomChanged: true,
    }),
  };
}

type Shape = { symmetry: StripSymmetry; forward?: number };

function isDiagonal(symmetry: StripSymmetry): boolean {
  return symmetry === 'diagonal' || symmetry === 'diagonal-glide';
}

/** Some symmetries fix whether the axis runs through cells or between them. */
export function isWidthOf({ symmetry, forward = 0 }: Shape, width: number): boolean {
  if (symmetry === 'diagonal-glide') return (width + forward) % 2 === 1;
  return (symmetry !== 'gutter' && symmetry !== 'diagonal') || width % 2 === 1;
}

function withWidthRounded<Spec extends Shape & { width: number }>(spec: Spec): Spec {
  return isWidthOf(spec, spec.width) ? spec : { ...spec, width: spec.width - 1 };
}

/** What is wrong with asking for this symmetry at this velocity, if anything. */
function symmetryRefusal(symmetry: StripSymmetry, { forward, sideways, period }: Velocity): string | null {
  if (symmetry.endsWith('-turn'))
    return forward > 0 ? `only an oscillator can have ${symmetry} symmetry` : null;
  if (isDiagonal(symmetry)) {
    if (forward !== sideways) return `a glider can have ${symmetry} symmetry only if it moves diagonally`;
    return symmetry === 'diagonal' || period % 2 === 0 ? null : 'glide symmetry needs an even period';
  }
  if (symmetry !== 'asymmetric' && sideways > 0) {
    const others = forward === sideways ? 'asymmetric, diagonal or diagonal-glide' : 'asymmetric';
    return `a glider that moves sideways cannot have ${symmetry} symmetry in an upright strip; use ${others}`;
  }
  if (symmetry !== 'glide' || (forward % 2 === 0 && period % 2 === 0)) return null;
  return forward === 0
    ? 'glide symmetry needs an even period'
    : `glide symmetry needs an even distance and period; try (${2 * forward},0)c/${2 * period}`;
}

function checkSymmetry(
  spec: Shape & Velocity & { width: number; maxCells?: number },
  context: z.RefinementCtx,
): void {
  const { symmetry, width } = spec;
  const message = symmetryRefusal(symmetry, spec);
  if (message) return context.addIssue({ code: 'custom', path: ['symmetry'], message });
  if (spec.maxCells !== undefined && symmetry.endsWith('-turn'))
    context.addIssue({
      code: 'custom',
      path: ['maxCells'],
      message: `cells cannot be bounded under ${symmetry} symmetry`,
    });
  const least = symmetry === 'gutter' ? 3 : isWidthOf(spec, 1) ? 1 : 2;
  if (width < least)
    context.addIssue({
      code: 'custom',
      path: ['width'],
      message: `${symmetry} symmetry needs a width of ${least} or more`,
    });
}

/** The fields of a spec that a velocity fills. */
export const velocityFields = {
  forward: asked(z.int().min(1, 'a glider moves at least 1 cell forward; search for an oscillator instead'), {
    type: 'velocity',
    label: 'Velocity',
    help: 'such as (2,1)c/3, c/2 or c/4d',
    value: 'V',
    initial: '(2,1)c/3',
  }),
  sideways: z.int().min(0).default(0),
  period: upTo('period'),
};

export const gliderSpec = z
  .strictObject({
    kind: z.literal('glider'),
    ...velocityFields,
    ...strip(9),
    strip: asked(z.enum(STRIPS, `the strip must be ${STRIPS.join(' or ')}`).optional(), {
      label: 'Strip',
      help: 'how the strip lies to the way of travel',
      value: 'HOW',
      otherwise: 'as the symmetry needs, or upright',
      isSeldomChanged: true,
    }),
    from: asked(z.string().max(200_000, 'the pattern is too large to go on from').optional(), {
      type: 'pattern',
      label: 'Go on from',
      help: 'a partial result or a glider, whose first rows are kept',
      isSeldomChanged: true,
    }),
    keep: asked(upTo('maxLength', 'number of rows to keep').optional(), {
      label: 'Rows to keep',
      help: 'how many rows of that pattern to keep',
      value: 'ROWS',
      otherwise: 'all but the last few',
      isInTitle: true,
      isSeldomChanged: true,
    }),
  })
  .superRefine((spec, context) => {
    const { forward, sideways, symmetry, strip, from, keep } = spec;
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [field], message });
    if (sideways > forward) return refuse('sideways', 'sideways exceeds forward; swap the two');
    checkSymmetry(spec, context);
    if (strip === 'upright' && isDiagonal(symmetry))
      refuse('strip', `${symmetry} symmetry needs a strip along the way of travel`);
    if (strip === 'along' && sideways > 0 && forward % sideways !== 0)
      refuse(
        'strip',
        'a strip along the way of travel needs a forward distance that is a multiple of the sideways one',
      );
    if (keep !== undefined && from === undefined) refuse('keep', 'there is no pattern to go on from');
  })
  // One question has one spelling, and an upright strip has that of the searches which knew no other.
  .overwrite(({ strip, ...spec }) => {
    const isAlong = spec.sideways > 0 && (strip === 'along' || isDiagonal(spec.symmetry));
    return { ...withWidthRounded(spec), ...(isAlong && { strip: 'along' as const }) };
  });

export const oscillatorSpec = z
  .strictObject({
    kind: z.literal('oscillator'),
    period: asked(upTo('period'), { label: 'Period', help: 'exactly this period', value: 'P', initial: 2 }),
    ...strip(5),
  })
  .superRefine((spec, context) => checkSymmetry({ ...spec, forward: 0, sideways: 0 }, context))
  .overwrite(withWidthRounded);

/** A search that grows fronts row by row. */
export const frontSpec = z.discriminatedUnion('kind', [gliderSpec, oscillatorSpec]);
export type FrontSpec = z.infer<typeof frontSpec>;
