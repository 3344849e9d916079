import {
  figure,
  formatVelocity,
  KNIGHT_LIFE,
  REACTION_CLASSES,
  replayObject,
  velocityOfMotion,
} from '@knightlife/core';
import type { RangeRecord } from '../../packages/atlas/src/search-list.ts';
import { type Contents, picture } from './contents.ts';
import { nameOf } from './guns.ts';
import { link, listed, table } from './markdown.ts';

/** Still lifes and oscillators past this many kinds are only counted. */
const MOST_NAMED = 2;

function objectsIn(text: string): string {
  if (text === 'none') return 'an active pattern';
  const codes = text.split(' ');
  const standing = codes.filter((code) => !code.startsWith('xq'));
  const isLong = standing.length > MOST_NAMED;
  const named = codes.filter((code) => !isLong || !standing.includes(code)).map(nameOf);
  return listed([...named, ...(isLong ? [`${standing.length} objects that stay`] : [])]);
}

export function reactionTable(contents: Contents): string {
  const rows = contents.reactions
    .toSorted((a, b) => REACTION_CLASSES.indexOf(b.facts.class) - REACTION_CLASSES.indexOf(a.facts.class))
    .map((exhibit) => {
      const { class: name, inputs, outputs, recovery } = exhibit.facts;
      return [
        link(name, exhibit.path),
        objectsIn(inputs),
        objectsIn(outputs),
        `${recovery}`,
        picture(contents, exhibit),
      ];
    });
  return rows.length > 0
    ? table(['class', 'goes in', 'comes out', '>recovery', 'at the start'], rows)
    : 'None has been found.';
}

export function partSearches({ rangeSearches }: Contents): string {
  const rows = [...new Set(rangeSearches.map(({ spec }) => spec.kind))].map((kind) => {
    const searches = rangeSearches.filter(({ spec }) => spec.kind === kind);
    const sum = (part: (search: RangeRecord) => number): number =>
      searches.reduce((total, search) => total + part(search), 0);
    const classes = REACTION_CLASSES.flatMap((name) => {
      const count = sum(({ reactions }) => reactions[name] ?? 0);
      return count > 0 ? `${name} ×${figure(count)}` : [];
    });
    const patterns = new Set(searches.map(({ spec }) => spec.pattern)).size;
    return [kind, figure(patterns), figure(sum(({ tried }) => tried)), listed(classes) || 'none'];
  });
  return rows.length > 0
    ? table(['search', '>patterns given', '>tries or sets', 'reactions'], rows)
    : 'None has been run.';
}

function velocitiesIn(codes: string): string[] {
  const gliders = codes.split(' ').filter((code) => code.startsWith('xq'));
  return gliders.map((code) => formatVelocity(velocityOfMotion(replayObject(code, KNIGHT_LIFE))));
}

export function roadToGun({ reactions, growth, gliders }: Contents): string {
  const ofClass = (name: string): string[] => {
    const found = reactions.filter(({ facts }) => facts.class === name);
    const served = new Set(found.flatMap(({ facts }) => velocitiesIn(facts.inputs)));
    const text = `for ${served.size === gliders.length ? 'all' : `${served.size} of the`} ${gliders.length} velocities`;
    return found.length > 0 ? [link(text, 'guns.md#reactions')] : [];
  };
  const growing = (kind: string, hasGliders: boolean): string[] =>
    growth
      .filter(({ facts }) => facts.kind === kind && facts.emits.includes('xq') === hasGliders)
      .map(({ facts, path }) => link(`period ${facts.period}`, path));
  const parts: [string, string, string[]][] = [
    ['eater', 'removes a glider, and survives', ofClass('eater')],
    ['shifter', 'is moved by a glider', ofClass('shifter')],
    ['puffer', 'travels, and leaves a trail', growing('puffer', false)],
    ['rake', 'travels, and leaves gliders', growing('puffer', true)],
    ['reflector', 'turns a glider', ofClass('reflector')],
    ['splitter', 'gives more gliders than came', ofClass('splitter')],
    ['gun', 'stays, and sends out gliders', growing('gun', true)],
  ];
  return table(
    ['part', 'what it does', 'found'],
    parts.map(([name, does, found]) => [name, does, listed(found) || 'none yet']),
  );
}
