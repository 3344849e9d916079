import type { Finding } from './catalogue.ts';
import type { Database } from './database.ts';

/** A batch as it is stored: half the text of a list of findings, which earlier versions stored and which is still read. */
interface Columns {
  codes: string;
  counts: number[];
  ranks: (number | null)[];
}

/** What a search has accepted and not yet recorded in the catalogue: whole units, and batches summed from them (the table `parcels`). */
export class Backlog {
  constructor(private readonly database: Database) {}

  /** `recorded` names those of the unit's objects that have gone ahead, by code or by a prefix such as `xs8_`. */
  addUnit(search: number, unit: number, recorded: readonly string[]): void {
    this.database.run('INSERT INTO unsummed_units VALUES (?, ?, ?)', search, unit, JSON.stringify(recorded));
  }

  units(search: number): { unit: number; recorded: string[] }[] {
    const sql = 'SELECT unit, recorded FROM unsummed_units WHERE search = ?';
    return this.database
      .all<{ unit: number; recorded: string }>(sql, search)
      .map(({ unit, recorded }) => ({ unit, recorded: JSON.parse(recorded) as string[] }));
  }

  /** These units' objects that have one of the prefixes are now in batches. */
  noteRecorded(search: number, units: readonly number[], prefixes: readonly string[]): void {
    const sql = `UPDATE unsummed_units
      SET recorded = (SELECT json_group_array(value) FROM (SELECT value FROM json_each(recorded) UNION SELECT value FROM json_each(?)))
      WHERE search = ? AND unit IN (SELECT value FROM json_each(?))`;
    if (units.length > 0) this.database.run(sql, JSON.stringify(prefixes), search, JSON.stringify(units));
  }

  /** All of their objects are now in batches. */
  removeUnits(search: number, units: readonly number[]): void {
    const sql = 'DELETE FROM unsummed_units WHERE search = ? AND unit IN (SELECT value FROM json_each(?))';
    this.database.run(sql, search, JSON.stringify(units));
  }

  addBatch(search: number, batch: readonly Finding[]): void {
    const columns: Columns = {
      codes: batch.map(({ code }) => code).join(' '),
      counts: batch.map(({ count }) => count),
      ranks: batch.map(({ rank }) => rank),
    };
    this.database.run(
      'INSERT INTO parcels (search, findings) VALUES (?, ?)',
      search,
      JSON.stringify(columns),
    );
  }

  takeBatch(search: number): Finding[] | undefined {
    const sql = 'SELECT id, findings FROM parcels WHERE search = ? ORDER BY id LIMIT 1';
    const batch = this.database.get<{ id: number; findings: string }>(sql, search);
    if (!batch) return undefined;
    this.database.run('DELETE FROM parcels WHERE id = ?', batch.id);
    const stored = JSON.parse(batch.findings) as Columns | Finding[];
    if (Array.isArray(stored)) return stored;
    const codes = stored.codes.split(' ');
    return stored.counts.map((count, at) => ({ code: codes[at]!, count, rank: stored.ranks[at] ?? null }));
  }

  isEmpty(search: number): boolean {
    const sql =
      'SELECT 1 FROM unsummed_units WHERE search = ?1 UNION ALL SELECT 1 FROM parcels WHERE search = ?1';
    return this.database.get(sql, search) === undefined;
  }

  clear(search: number): void {
    this.database.run('DELETE FROM unsummed_units WHERE search = ?', search);
    this.database.run('DELETE FROM parcels WHERE search = ?', search);
  }
}
