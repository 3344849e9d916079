import { isTooLong } from './brief.ts';
import { ObjectList } from './object-list.ts';
import type { SeedSpec } from './spec.ts';
import { flawIn, mostCountIn } from './totals.ts';
import { seedResult, type SeedResult } from './unit.ts';

type Range = { start: number; end: number };

/** A result whose objects may not have been parsed. Its JSON is the same either way. */
export type ScannedResult = Omit<SeedResult, 'objects'> & { objects: SeedResult['objects'] | ObjectList };

const [BEFORE_OBJECTS, AFTER_OBJECTS] = ['"objects":[', '],"holdouts":'];

/** Throws if the output cannot be the result of that range. */
export function readResult(spec: SeedSpec, range: Range, output: unknown): SeedResult {
  const result = seedResult.parse(output);
  const flaw = flawIn(result, range, spec);
  if (flaw) throw new Error(flaw);
  if (spec.census === 'brief' && isTooLong(result.objects)) throw new Error('its census is not brief');
  return result;
}

/** `readResult`, without parsing the objects. Null unless that would accept the text, and its result have just this JSON. */
export function scanResult(spec: SeedSpec, range: Range, text: string): ScannedResult | null {
  const [from, to] = [text.indexOf(BEFORE_OBJECTS) + BEFORE_OBJECTS.length, text.lastIndexOf(AFTER_OBJECTS)];
  if (spec.census === 'brief' || from < BEFORE_OBJECTS.length || to <= from) return null;
  const others = text.slice(0, from) + text.slice(to);
  let result: SeedResult;
  try {
    result = readResult(spec, range, JSON.parse(others));
  } catch {
    return null;
  }
  if (JSON.stringify(result) !== others || result.objects.length > 0) return null;
  const objects = ObjectList.scan(text, from, to, { ...range, mostCount: mostCountIn(result, spec) });
  return objects && { ...result, objects };
}
