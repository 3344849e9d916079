import { counted } from '@knightlife/core';
import { MANIFEST_BYTES, manifestPath, proofsAmong } from '../../packages/atlas/src/manifests.ts';
import type { Contents } from './contents.ts';
import { sentences } from './markdown.ts';

export function manifestNote({
  folder,
  seedSearches,
  frontSearches,
  rangeSearches,
  hunts,
}: Contents): string {
  const { each, inAll } = MANIFEST_BYTES;
  const proofs = proofsAmong([...seedSearches, ...frontSearches]);
  const leftOut = proofs.filter((search) => !folder.has(manifestPath(search)));
  return sentences(
    `[searches.json](searches.json) lists all ${counted(seedSearches.length + frontSearches.length + rangeSearches.length + hunts.length, 'search', 'searches')}, and [manifests/](manifests/) has ${counted(folder.list('manifests').length, 'manifest')}:`,
    `those of the exhaustive seed searches, and that of the widest "none" in each row of the frontier, up to ${each / 1e6} MB each and ${inAll / 1e6} MB in all.`,
    leftOut.length === 0
      ? 'None had to be left out.'
      : `The ${leftOut.length} that are too large can be checked by running them again.`,
  );
}
