// The registry as a browser may use it.
import { InputError, nameOfRule, quoted } from '@knightlife/core';
import { type AnySpec, type CommonStatus, validate, type Work } from '@knightlife/protocol';
import type { Description, Kind, SearchReport } from './description.ts';
import * as families from './families.ts';
import { answerIn, questionsOf } from './question.ts';

export type * from './description.ts';
export * from './question.ts';

/** Any one of the families, with its own types. */
export type Registered = (typeof families)[keyof typeof families];

export const DESCRIPTIONS: Readonly<Record<string, Description>> = families;

const LAST = 1000;

export const KINDS: Readonly<Record<string, Kind>> = Object.fromEntries(
  Object.values(DESCRIPTIONS)
    .sort((a, b) => (a.position ?? LAST) - (b.position ?? LAST))
    .flatMap(({ kinds }) => Object.entries(kinds)),
);

export function familyNameOf({ kind }: Pick<AnySpec, 'kind'>): string {
  const name = Object.keys(DESCRIPTIONS).find((name) => Object.hasOwn(DESCRIPTIONS[name]!.kinds, kind));
  if (name) return name;
  throw new InputError(`this knightlife has no search of the kind ${quoted(kind)}; a newer one may`);
}

export function descriptionOf(spec: Pick<AnySpec, 'kind'>): Description {
  return DESCRIPTIONS[familyNameOf(spec)]!;
}

/** A spec in a few words, such as "box 8x8 C4_4, Knight Life". */
export function titleOf(spec: AnySpec): string {
  return `${descriptionOf(spec).subject(spec)}, ${nameOfRule(spec.rule)}`;
}

/** The title, then every other answer that is not the default, so that no two searches look alike. */
export function fullTitleOf(spec: AnySpec): string {
  const title = titleOf(spec);
  const particulars = questionsOf(KINDS[spec.kind]!).flatMap((question) => {
    const { isRequired, isInTitle, type, label } = question;
    const answer = isRequired || isInTitle || type === 'rule' ? undefined : answerIn(spec, question);
    if (answer === undefined || (type === 'choice' && title.includes(answer))) return [];
    return [label.toLowerCase() + (type === 'switch' ? '' : ` ${type === 'text' ? quoted(answer) : answer}`)];
  });
  return [title, ...particulars].join(', ');
}

/** Null also for a spec that will be refused: the refusal then says why. */
export function remarkOn(requested: AnySpec): string | null {
  try {
    return descriptionOf(requested).remark?.(requested) ?? null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

export function reportOf(status: CommonStatus & { spec: AnySpec }): SearchReport {
  return descriptionOf(status.spec).report(status);
}

/** Checks a unit that came from another process against its family's schemas. */
export function validWork({ spec, unit }: Work, part: 'unit' | 'claim' | 'sampleRequest' = 'unit'): Work {
  const { schemas } = descriptionOf(spec);
  return { spec: validate(schemas.spec, spec), unit: validate(schemas[part]!, unit) };
}
