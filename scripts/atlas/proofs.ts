import { counted } from '@knightlife/core';
import { manifestPath, proofsAmong } from '../../packages/atlas/src/manifests.ts';
import type { Contents } from './contents.ts';
import { sentences } from './markdown.ts';

export function manifestNote({
  folder,
  seedSearches,
  frontSearches,
  rangeSearches,
  hunts,
}: Contents): string {
  const proofs = proofsAmong([...seedSearches, ...frontSearches]);
  const leftOut = proofs.filter((search) => !folder.has(manifestPath(search)));
  const nones = proofs.filter((search) => 'verdict' in search);
  const inFull = nones.filter(({ independentPercent }) => independentPercent === 100).length;
  const checked = nones.filter(({ independentPercent }) => independentPercent).length;
  return sentences(
    `[searches.json](searches.json) lists all ${counted(seedSearches.length + frontSearches.length + rangeSearches.length + hunts.length, 'search', 'searches')}.`,
    `[manifests/](manifests/) has the record of each exhaustive seed search, and of the widest "none" in each of the frontier's ${nones.length} rows that have one${leftOut.length > 0 ? `, but for ${leftOut.length} that are too large` : ''}.`,
    `The independent checker has passed ${inFull} of those proofs in full, and a sample of ${checked - inFull} more.`,
  );
}
