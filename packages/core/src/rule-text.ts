import { InputError } from './input-error.ts';
import { KNIGHT_LIFE, type Rule } from './rule.ts';

const KNIGHT_MASK = '54422A';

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

function countsIn(text: string): number[] {
  const counts = new Set<number>();
  for (const [, low, high] of text.matchAll(/(\d)(?:-(\d))?/g)) {
    for (let count = Number(low); count <= Number(high ?? low); count++) counts.add(count);
  }
  return [...counts].sort((a, b) => a - b);
}

export function parseRule(text: string): Rule {
  if (text === 'knight') return KNIGHT_LIFE;
  const golly = /^R2,C0,S(?<survival>[0-8,-]*),B(?<birth>[1-8,-]*),N@54422A$/.exec(text);
  const parts = (golly ?? /^B(?<birth>[1-8]*)\/S(?<survival>[0-8]*)(?<knight>\/NK)?$/.exec(text))?.groups;
  if (!parts) throw new InputError(`${JSON.stringify(text)} is not a rule; write one like B3/S23/NK`);
  return {
    neighbourhood: golly || parts.knight ? 'knight' : 'moore',
    birth: countsIn(parts.birth!),
    survival: countsIn(parts.survival!),
  };
}

/** The rule's short name, for people. `parseRule` reads it back. */
export function ruleName({ neighbourhood, birth, survival }: Rule): string {
  const name = `B${birth.join('')}/S${survival.join('')}${neighbourhood === 'knight' ? '/NK' : ''}`;
  return name === 'B3/S23/NK' ? 'Knight Life' : name;
}
