import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readResult, scanResult } from './read-result.ts';
import { family } from './run.ts';
import { boxSpec } from './spec.ts';

const spec = boxSpec.parse({ kind: 'box', width: 4, height: 4 });
const range = { start: 20_000, end: 40_000 };
const text = JSON.stringify(readResult(spec, range, family.run(spec, range)));

function plainJson(text) {
  try {
    return JSON.stringify(readResult(spec, range, JSON.parse(text)));
  } catch {
    return null;
  }
}

test('a true result is scanned, and its objects fall under their prefixes', () => {
  const scanned = scanResult(spec, range, text);
  expect(JSON.stringify(scanned)).toBe(text);
  const prefixes = [...scanned.objects.prefixes()].flatMap(([prefix, first, end]) =>
    Array(end - first).fill(prefix),
  );
  expect(prefixes).toEqual(JSON.parse(text).objects.map(({ code }) => /^.*_/.exec(code)[0]));
});

test('a changed result is scanned just if the plain way gives that very text', () => {
  const entries = text.match(/\{"code".*?\},/g);
  const piece = fc.oneof(
    fc.constantFrom(...'0123456789_xz",:{}[] -.e'.split(''), '', '99999999999999999'),
    fc.constantFrom(...entries),
  );
  const ends = [...text.matchAll(/\},/g)].map(({ index }) => index + 2);
  const place = fc.oneof(fc.nat(text.length), fc.constantFrom(...ends));
  const outcomes = new Set();
  const property = fc.property(place, fc.nat(2), piece, (at, cut, piece) => {
    const changed = text.slice(0, at) + piece + text.slice(at + cut);
    const scanned = scanResult(spec, range, changed);
    expect(scanned && JSON.stringify(scanned)).toBe(plainJson(changed) === changed ? changed : null);
    outcomes.add(scanned === null);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(outcomes.size).toBe(2);
});
