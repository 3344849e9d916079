import { counted, narrowestFits, parseRule, velocityOfMotion } from '@knightlife/core';
import { type Frontier, frontierOf } from '@knightlife/searches/rows/frontier.ts';
import { labelOfRow } from '@knightlife/searches/rows/wording.ts';
import { manifestPath, proofsAmong } from '../../packages/atlas/src/manifests.ts';
import type { FrontRecord } from '../../packages/atlas/src/search-list.ts';
import { type Contents, withManifest } from './contents.ts';
import { table } from './markdown.ts';

export type Part = 'upright' | 'gutter' | 'along' | 'bounded';

function partOf({ maxCells, strip, symmetry }: Frontier<FrontRecord>): Part {
  if (maxCells) return 'bounded';
  return strip === 'along' ? 'along' : symmetry === 'gutter' ? 'gutter' : 'upright';
}

function checkOf({ independentPercent }: FrontRecord): string {
  return independentPercent === 100 ? 'in full' : independentPercent ? `${independentPercent}%` : '';
}

function undecidedIn({ undecided, searches }: Frontier<FrontRecord>): string {
  const depthAt = (width: number): number =>
    Math.max(...searches.filter(({ spec }) => spec.width === width).map(({ depth }) => depth));
  return undecided
    .map((width) => (depthAt(width) > 0 ? `${width} (${counted(depthAt(width), 'row')})` : width))
    .join(', ');
}

function foundIn({ narrowestFound, searches, gliders }: Frontier<FrontRecord>): string {
  const finds = [
    ...searches.filter(({ spec }) => spec.width === narrowestFound),
    ...gliders.filter(({ width }) => width === narrowestFound),
  ].flatMap(({ population }) => population ?? []);
  return finds.length > 0 ? `**${narrowestFound}** (${counted(Math.min(...finds), 'cell')})` : '';
}

export function frontierOfAtlas({ gliders, frontSearches }: Contents): Frontier<FrontRecord>[] {
  const known = gliders.flatMap(({ cells, rule, facts }) =>
    narrowestFits(cells, parseRule(rule), facts).map((fit) => ({
      ...facts,
      ...velocityOfMotion(facts),
      ...fit,
      rule,
    })),
  );
  return frontierOf(frontSearches, known);
}

export function frontierTable(
  contents: Contents,
  frontier: readonly Frontier<FrontRecord>[],
  part: Part,
): string {
  const proofs = proofsAmong(
    contents.frontSearches.filter((search) => contents.folder.has(manifestPath(search))),
  );
  const rows = frontier
    .filter((row) => partOf(row) === part)
    .map((row) => {
      if (row.contradiction) throw new Error(`the atlas contradicts itself: ${row.contradiction}`);
      const proof = row.searches.find((search) => proofs.includes(search));
      return [
        row.velocity,
        labelOfRow({ ...row, parity: row.parity && `${row.parity} widths` }),
        String(row.widestNone ?? ''),
        row.assurance ?? '',
        proof ? withManifest(contents, proof, String(proof.spec.width)) : '',
        proof ? checkOf(proof) : '',
        undecidedIn(row),
        foundIn(row),
      ];
    });
  return table(
    [
      'velocity',
      'symmetry',
      '>none up to width',
      'assurance',
      '>manifest at width',
      'checker',
      'undecided at width (longest partial)',
      'found at width',
    ],
    rows,
  );
}
