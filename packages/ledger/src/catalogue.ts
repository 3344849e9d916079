import type { Database } from './database.ts';
import { areAlike, type ReplayedObject } from './replayed-object.ts';

/** `rank` is that of a seed which gives the object; null in a glider search. */
export interface Finding {
  code: string;
  count: number;
  rank: number | null;
}

export interface Found {
  search: number;
  findings: readonly Finding[];
}

/** So many codes are worth a look at the range that they span. */
const MANY = 100;

/** Writes the catalogue. Lists go to SQLite as one JSON text, which is many times quicker than row by row. */
export class Catalogue {
  constructor(private readonly database: Database) {}

  /** Those of the codes that are not catalogued. */
  lacking(rule: string, codes: readonly string[]): string[] {
    const known = this.#fewAmong(rule, codes) ?? this.#lookUp(rule, codes);
    return known.size === 0 ? [...codes] : codes.filter((code) => !known.has(code));
  }

  /** The objects must be new. `found` has a search's finding of each, in the same order. */
  add(rule: string, objects: readonly ReplayedObject[], found?: Found): void {
    const { database } = this;
    // OR FAIL spares SQLite a journal for each statement. A failure still undoes the whole transaction.
    for (const places of placesOfAlike(objects)) {
      const { kind, period, dx, dy, population, fullPeriod } = objects[places[0]!]!;
      const counts = places.map((at) => `"${objects[at]!.code}":${found?.findings[at]!.count ?? 0}`);
      const { id: last } = database.run(
        `INSERT OR FAIL INTO patterns (rule, found_at, kind, period, dx, dy, population, full_period, code, count)
         SELECT ?, ?, ?, ?, ?, ?, ?, ?, key, atom FROM json_each(?)`,
        rule,
        Date.now(),
        kind,
        period,
        dx,
        dy,
        population,
        fullPeriod,
        `{${counts.join()}}`,
      );
      const first = last - places.length + 1;
      if (fullPeriod) this.#tellOf(first, kind === 'glider' ? last : first);
      if (!found) continue;
      database.run(
        `INSERT OR FAIL INTO findings (pattern, search, count, rank, kind, period, population)
         SELECT p.id, ?, count, atom, kind, period, population FROM json_each(?) CROSS JOIN patterns p ON p.id = ? + key`,
        found.search,
        JSON.stringify(places.map((at) => found.findings[at]!.rank)),
        first,
      );
    }
    if (found) this.#countObjects(found.search, objects.length);
  }

  /** An imported pattern stays, whatever becomes of the searches that found it too. */
  markImported(rule: string, code: string): void {
    this.database.run('UPDATE patterns SET imported = 1 WHERE code = ? AND rule = ?', code, rule);
  }

  /** Adds to what the search has found. The least rank is kept, so the sample does not depend on arrival order. */
  record(search: number, rule: string, findings: readonly Finding[]): void {
    const { database } = this;
    const newest = database.value<number>('SELECT ifnull(max(id), 0) FROM findings')!;
    const { changes } = database.run(
      `INSERT INTO findings (pattern, search, count, rank, kind, period, population)
       SELECT p.id, ?, value ->> 1, value ->> 2, kind, period, population
       FROM json_each(?) CROSS JOIN patterns p WHERE code = value ->> 0 AND rule = ?
       ON CONFLICT DO UPDATE SET count = count + excluded.count, rank = min(ifnull(rank, excluded.rank), excluded.rank)`,
      search,
      JSON.stringify(findings.map(({ code, count, rank }) => [code, count, rank])),
      rule,
    );
    if (changes !== findings.length)
      throw new Error('a finding names a pattern that is not in the catalogue');
    // A trigger has counted those that the search had found before.
    const sql = `UPDATE patterns SET count = count + (SELECT count FROM findings WHERE pattern = patterns.id AND search = ?)
      WHERE id IN (SELECT pattern FROM findings NOT INDEXED WHERE id > ?)`;
    this.#countObjects(search, database.run(sql, search, newest).changes);
  }

  removeFinding(search: number, rule: string, code: string): void {
    const sql =
      'DELETE FROM findings WHERE search = ? AND pattern = (SELECT id FROM patterns WHERE code = ? AND rule = ?)';
    this.database.run(sql, search, code, rule);
  }

  /** Sets up to `most` of the search's findings to 0, or with -1 all, and says whether there were any. */
  clearCounts(search: number, most: number): boolean {
    const sql = `UPDATE findings SET count = 0, rank = NULL
      WHERE id IN (SELECT id FROM findings WHERE search = ? AND count > 0 LIMIT ?)`;
    return this.database.run(sql, search, most).changes > 0;
  }

  /** Removes, likewise, those that are still 0. */
  prune(search: number, most: number): boolean {
    const sql =
      'DELETE FROM findings WHERE id IN (SELECT id FROM findings WHERE search = ? AND count = 0 LIMIT ?)';
    return this.database.run(sql, search, most).changes > 0;
  }

  /** Starts a small search's findings again: `recordAll` records what still stands, and the rest is removed. */
  recount(search: number, recordAll: () => void): void {
    this.clearCounts(search, -1);
    recordAll();
    this.prune(search, -1);
  }

  /** All that is catalogued from the least code to the greatest, unless that is more to read than to look each up. */
  #fewAmong(rule: string, codes: readonly string[]): Set<string> | null {
    if (codes.length < MANY) return null;
    const sorted = codes.toSorted();
    const most = codes.length >> 1;
    const { rows, known } = this.database.get<{ rows: number; known: string }>(
      `SELECT count(*) AS rows, json_group_array(code) FILTER (WHERE rule = ?) AS known
       FROM (SELECT code, rule FROM patterns WHERE code BETWEEN ? AND ? LIMIT ?)`,
      rule,
      sorted[0]!,
      sorted.at(-1)!,
      most,
    )!;
    return rows < most ? new Set(JSON.parse(known)) : null;
  }

  #lookUp(rule: string, codes: readonly string[]): Set<string> {
    const sql = `SELECT json_group_array(atom) FROM json_each(?)
      WHERE EXISTS (SELECT 1 FROM patterns WHERE code = atom AND rule = ?)`;
    return new Set(JSON.parse(this.database.value(sql, JSON.stringify(codes), rule)!));
  }

  #countObjects(search: number, more: number): void {
    this.database.run('UPDATE searches SET objects = objects + ? WHERE key = ?', more, search);
  }

  /** Soups give thousands of new objects a second, so only gliders and the smallest of each period are news. */
  #tellOf(first: number, last: number): void {
    const sql = `INSERT INTO events (about, pattern) SELECT 'pattern', id FROM patterns new
      WHERE id BETWEEN ? AND ? AND (kind = 'glider' OR NOT EXISTS (
        SELECT 1 FROM patterns INDEXED BY patterns_by_rule WHERE rule = new.rule AND kind = new.kind
          AND period = new.period AND population <= new.population AND id < new.id AND full_period))`;
    this.database.run(sql, first, last);
  }
}

/** The places in the list of each set of objects that differ only in their codes. */
function placesOfAlike(objects: readonly ReplayedObject[]): Iterable<number[]> {
  const sets = new Map<string, number[]>();
  let places: number[] = [];
  objects.forEach((object, place) => {
    if (place === 0 || !areAlike(objects[place - 1]!, object)) {
      const { kind, period, dx, dy, population, fullPeriod } = object;
      const facts = `${kind} ${period} ${dx} ${dy} ${population} ${fullPeriod}`;
      places = sets.get(facts) ?? sets.set(facts, []).get(facts)!;
    }
    places.push(place);
  });
  return sets.values();
}
