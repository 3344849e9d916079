import {
  formatRule,
  formatVelocity,
  InputError,
  KNIGHT_LIFE,
  nameOfRule,
  parseAll,
  parseRule,
  parseVelocity,
  writeRle,
} from '@knightlife/core';
import {
  FieldError,
  type FrontSpec,
  type LaunchRequest,
  launchRequest,
  validate,
} from '@knightlife/protocol';
import type { Query } from '../shell/route.ts';
import { KINDS, type Kind, NAMING, type Questions, RUNNING } from './kinds.ts';

/** The text of each field, by name. It is also the query of a link to the form. */
export type Form = Query;

export function kindOf({ kind }: Form): Kind {
  return kind && Object.hasOwn(KINDS, kind) ? (kind as Kind) : 'box';
}

export function formOfStrip(spec: FrontSpec): Form {
  const { kind, width, symmetry } = spec;
  const subject =
    spec.kind === 'glider' ? { velocity: formatVelocity(spec) } : { period: String(spec.period) };
  return { kind, ...subject, width: String(width), symmetry, rule: nameOfRule(spec.rule) };
}

/** Core's refusals do not know which field they are about. */
function inField<Value>(name: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new FieldError(name, error.message) : error;
  }
}

function numberIn(text: string): number {
  // Only commas between thousands are dropped: 0,5 is not 5.
  const value = Number(/^[1-9]\d{0,2}(,\d{3})+$/.test(text) ? text.replaceAll(',', '') : text);
  if (Number.isFinite(value)) return value;
  throw new InputError('give a number, such as 12 or 0.5');
}

function answersTo(questions: Questions, form: Form): Record<string, string | number> {
  const answers = Object.entries(questions).flatMap(([name, { type, initial }]) => {
    const text = form[name] ?? initial ?? '';
    if (text.trim()) return [[name, type === 'number' ? inField(name, () => numberIn(text.trim())) : text]];
    if (initial !== undefined) throw new FieldError(name, 'fill this in');
    return [];
  });
  return Object.fromEntries(answers);
}

/** A rule given in the form overrides the seeds' own. */
function listedSeeds(text: string, ruleText: string | undefined): { seeds: string[]; rule: string } {
  const patterns = inField('seeds', () => parseAll(text, 'the list'));
  const [own, other] = new Set(patterns.flatMap(({ rule }) => (rule ? [formatRule(rule)] : [])));
  if (other && !ruleText) throw new FieldError('rule', 'the seeds name different rules; give the one to use');
  const rule = inField('rule', () => parseRule(ruleText ?? own ?? formatRule(KNIGHT_LIFE)));
  return { seeds: patterns.map(({ cells }) => writeRle(cells, rule)), rule: formatRule(rule) };
}

/** Throws an `InputError`, which is a `FieldError` if one field is at fault. */
export function requestOf(form: Form): LaunchRequest {
  const kind = kindOf(form);
  const { velocity, seeds, ...answers } = answersTo(
    { ...KINDS[kind].questions, ...KINDS[kind].limits },
    form,
  );
  const spec = {
    kind,
    ...answers,
    ...(velocity && inField('velocity', () => parseVelocity(String(velocity)))),
    ...(seeds && listedSeeds(String(seeds), answers.rule?.toString())),
  };
  return validate(launchRequest, { spec, ...answersTo({ ...NAMING, ...RUNNING }, form) });
}

/** The form's field that an error is about, if there is one. */
export function fieldAtFault(error: unknown, kind: Kind): string | null {
  if (!(error instanceof FieldError)) return null;
  const name = error.field.replace(/^spec\./, '').split('.')[0]!;
  if (kind === 'glider' && ['forward', 'sideways', 'period'].includes(name)) return 'velocity';
  return name in { ...KINDS[kind].questions, ...KINDS[kind].limits, ...NAMING, ...RUNNING } ? name : null;
}
