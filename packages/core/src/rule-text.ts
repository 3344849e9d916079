import { quoted } from './formats/plain-text.ts';
import { readSpelling, type Refuse } from './formats/rule-spellings.ts';
import { InputError } from './input-error.ts';
import { CONWAY_LIFE, KNIGHT_LIFE, type Rule } from './rule.ts';

const KNIGHT_MASK = '54422A';
const LONGEST_RULE = 2000;

function ranges(counts: readonly number[]): string {
  const starts = counts.filter((count) => !counts.includes(count - 1));
  const ends = counts.filter((count) => !counts.includes(count + 1));
  return starts.map((start, i) => (start === ends[i] ? `${start}` : `${start}-${ends[i]}`)).join(',');
}

/** The rule as Golly writes it: the one spelling used in specs, the catalogue and RLE. */
export function formatRule({ neighbourhood, birth, survival }: Rule): string {
  return neighbourhood === 'moore'
    ? `B${birth.join('')}/S${survival.join('')}`
    : `R2,C0,S${ranges(survival)},B${ranges(birth)},N@${KNIGHT_MASK}`;
}

/** The rule's short name, for people. `parseRule` reads it back. */
export function ruleName({ neighbourhood, birth, survival }: Rule): string {
  const name = `B${birth.join('')}/S${survival.join('')}${neighbourhood === 'knight' ? '/NK' : ''}`;
  return name === 'B3/S23/NK' ? 'Knight Life' : name;
}

/** Reads a rule in any spelling. One outside the family is refused by name, never read as its nearest kin. */
export function parseRule(text: string): Rule {
  const refuse: Refuse = (cause) => {
    throw new InputError(`rule ${quoted(text.trim())} ${cause}`);
  };
  if (text.length > LONGEST_RULE) refuse(`is longer than the limit of ${LONGEST_RULE} characters`);
  const spelling = text.replace(/\s/g, '');
  if (/^knight'?s?[-_]?(life)?$/i.test(spelling)) return KNIGHT_LIFE;
  if (/^(life|conway('?s)?[-_]?(life)?)$/i.test(spelling)) return CONWAY_LIFE;
  if (/:[TPKCS]\d/i.test(spelling)) {
    refuse('has a bounded grid; only the unbounded plane is supported, so remove the part from ":" on');
  }
  const rule = readSpelling(spelling, refuse);
  if (!rule)
    return refuse('is not recognised; write "knight", or one like B3/S23/NK (knight) or B3/S23 (Moore)');
  if (rule.birth.includes(0)) refuse('has B0 (birth with no neighbours), which is not supported');
  return rule;
}
