import { gzipSync } from 'node:zlib';
import type { Api, SearchStatus } from '@knightlife/api';
import { MAX_INPUT_BYTES } from '@knightlife/core';
import { frontierOf } from '@knightlife/searches/rows/frontier.ts';
import type { AtlasFolder } from './folder.ts';
import type { SearchRecord } from './search-list.ts';

/** With these, and the limits on pictures, an atlas stays under 10 MB. */
export const MANIFEST_BYTES = { each: 1_500_000, inAll: 6_500_000 } as const;

/** A larger manifest is gzipped. Fronts repeat their first rows, so a glider search's shrinks the most. */
const PLAIN_BYTES = { seedSearch: 600_000, gliderSearch: 20_000 };

/** No unit takes fewer, so a search with very many is known to be too large without exporting it. */
const LEAST_UNIT_BYTES = 200;

export function manifestPath({ id, spec, manifestGzipped }: SearchRecord): string {
  return `manifests/${spec.kind}-${id}.json${manifestGzipped ? '.gz' : ''}`;
}

/** The searches whose manifests an atlas wants: the exhaustive ones, and the widest `none` of each frontier row. */
export function proofsAmong(records: readonly SearchRecord[]): SearchRecord[] {
  const exhaustive = records.filter(
    ({ spec, state }) => state === 'done' && ['box', 'cells', 'collide', 'pair'].includes(spec.kind),
  );
  const widest = frontierOf(records.filter((record) => 'verdict' in record)).flatMap(
    ({ searches, widestNone }) =>
      searches
        .filter(({ spec, verdict }) => verdict === 'none' && spec.width === widestNone)
        .sort((a, b) => (a.id < b.id ? -1 : 1))
        .slice(0, 1),
  );
  return [...exhaustive, ...widest];
}

/** Notes the file's form and size in the record. One that `verify` would refuse to unpack stays plain, and too large. */
function fileFor(record: SearchRecord, manifest: object): Buffer {
  const plain = Buffer.from(`${JSON.stringify(manifest)}\n`);
  const isLarge = plain.length > PLAIN_BYTES['verdict' in record ? 'gliderSearch' : 'seedSearch'];
  record.manifestGzipped = (isLarge && plain.length <= MAX_INPUT_BYTES) || undefined;
  const file = record.manifestGzipped ? gzipSync(plain, { level: 9 }) : plain;
  record.manifestBytes = file.length;
  return file;
}

/** Seed searches come first, and small manifests before large ones. */
function fitting(proofs: readonly SearchRecord[]): SearchRecord[] {
  let total = 0;
  return proofs
    .filter((record) => (record.manifestBytes ?? Infinity) <= MANIFEST_BYTES.each)
    .sort(
      (a, b) =>
        Number('verdict' in a) - Number('verdict' in b) ||
        a.manifestBytes! - b.manifestBytes! ||
        (a.id < b.id ? -1 : 1),
    )
    .filter(({ manifestBytes }) => (total += manifestBytes!) <= MANIFEST_BYTES.inAll);
}

/** Brings `manifests/` into line with the records, and notes in each record the size of what was exported. */
export async function updateManifests(
  folder: AtlasFolder,
  records: readonly SearchRecord[],
  api: Api,
  statuses: ReadonlyMap<string, SearchStatus>,
): Promise<void> {
  const proofs = proofsAmong(records);
  for (const record of proofs) {
    const status = statuses.get(record.id);
    if (status?.state !== 'done' || folder.has(manifestPath(record))) continue;
    const units = status.progress.unitsDone;
    const mayBeSmaller = units < (record.manifestUnits ?? Infinity);
    const mayFit = mayBeSmaller && units * LEAST_UNIT_BYTES <= MANIFEST_BYTES.each;
    if (!mayFit && !fitting(proofs).includes(record)) continue;
    const file = fileFor(record, await api.manifest({ id: record.id, brief: true }));
    record.manifestUnits = units;
    if (fitting(proofs).includes(record)) folder.write(manifestPath(record), file);
  }
  // Where a row's widest proof is too large, a narrower one keeps its manifest.
  const kept = new Set(fitting(proofsAmong(records.filter((record) => folder.has(manifestPath(record))))));
  for (const record of records) if (!kept.has(record)) folder.remove(manifestPath(record));
}
