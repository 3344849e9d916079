import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '@knightlife/core';
import type { Offer } from '@knightlife/runtime';
import { kindOfPath, sourceName } from './bytes.ts';
import { isManifest, readManifest } from './manifest-file.ts';
import { filesUnder } from './pattern-files.ts';

/** As seen from the bundle in dist/. */
export const OUR_ATLAS = fileURLToPath(new URL('../docs/atlas', import.meta.url));

const LEDGER_FILE = 'ledger.sqlite';
const ATLAS_FILE = 'searches.json';
const ATLAS_PAGE_OR_PICTURE = /\.(?:md|yaml|gif|svg)$/;
/** Our own list of searches is trusted for its verdicts, and to check each of these again takes long. */
const OUR_PROOF = /\bglider-\w+\.json\.gz$/;

async function offerOfFile(path: string, document: unknown, source: string): Promise<Offer> {
  const { offerOfManifest } = await import('@knightlife/runtime');
  return offerOfManifest(document, source).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`${sourceName(path)}: ${error.message}`) : error;
  });
}

/** The data folder that the path is, or whose ledger it is. */
function dataFolderAt(path: string): string | null {
  if (existsSync(join(path, LEDGER_FILE))) return path;
  return basename(path) === LEDGER_FILE && existsSync(path) ? dirname(path) : null;
}

export interface Offers {
  offers: Offer[];
  /** The files that those came from, and an atlas's page and pictures. Any other may hold patterns. */
  taken: Set<string>;
  atlases: string[];
}

/** Adds the results in a data folder, an atlas, a manifest or a folder with manifests. Any other path has none. */
export async function gatherOffers({ offers, taken, atlases }: Offers, path: string): Promise<void> {
  const dataFolder = dataFolderAt(path);
  const isOurs = resolve(path) === OUR_ATLAS;
  const source = isOurs ? 'the atlas' : basename(resolve(dataFolder ?? sourceName(path))).slice(-200) || '/';
  const takeIfManifest = async (file: string): Promise<void> => {
    if (!(await isManifest(file))) return;
    const document = await readManifest(file);
    // In a folder, another program's JSON may start as a manifest does.
    if (file !== path && !Object.hasOwn(document as object, 'spec')) return;
    offers.push(await offerOfFile(file, document, source));
    taken.add(file);
  };
  if (dataFolder) {
    const { offerOfDataFolder } = await import('@knightlife/runtime');
    offers.push(await offerOfDataFolder(dataFolder, source));
    taken.add(path);
  } else if ((await kindOfPath(path)) !== 'folder') await takeIfManifest(path);
  else {
    const list = join(path, ATLAS_FILE);
    const isAtlas = existsSync(list);
    if (isAtlas) {
      const { AtlasFolder, offerOfAtlas } = await import('@knightlife/atlas');
      offers.push(offerOfAtlas(new AtlasFolder(path), source, isOurs));
      taken.add(list);
      atlases.push(path);
    }
    for await (const file of filesUnder(path)) {
      if ((isAtlas && ATLAS_PAGE_OR_PICTURE.test(file)) || (isOurs && OUR_PROOF.test(file))) taken.add(file);
      else if (/\.json(\.gz)?$/i.test(file)) await takeIfManifest(file);
    }
  }
}
