import { promisify } from 'node:util';
import { deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib';
import { ENGINE_VERSION } from '@knightlife/protocol';
import type { Database } from './database.ts';

export type UnitState = 'open' | 'done' | 'failed';
export type AuditState = 'pending' | 'passed';

export interface StoredUnit {
  id: number;
  search: number;
  state: UnitState;
  /** Who did it; for a unit that is not done, who last failed at it. */
  worker: string | null;
  /** From the last attempt that failed, until the unit is done. */
  error: string | null;
  digest: string | null;
  audit: AuditState | null;
  /** Of a done unit: the engine version that gave its result. */
  engine: number;
  /** What the search's plan gave to `open`. */
  content: unknown;
}

export interface Completion {
  worker: string;
  /** JSON, or the same as `packResult` gives it. */
  result: string | Buffer;
  digest: string;
  audited: boolean;
}

const COLUMNS = 'id, search, state, worker, error, digest, audit, engine, content';
type Row = StoredUnit & { content: string };

/** A small window: setting up the usual one costs more than packing a small result. */
const PACKING = { level: 1, windowBits: 12, memLevel: 5 };

/** Deflates a large result off the event loop. */
export function packResult(json: string): Promise<Buffer> {
  return promisify(deflateRaw)(json, { level: 1, chunkSize: 2 ** 20 });
}

function unitOf(row: Row): StoredUnit {
  return { ...row, content: JSON.parse(row.content) };
}

export class Units {
  constructor(private readonly database: Database) {}

  open(search: number, content: object): StoredUnit {
    const sql = 'INSERT INTO units (search, content) VALUES (?, ?)';
    const { id } = this.database.run(sql, search, JSON.stringify(content));
    return {
      id,
      search,
      state: 'open',
      worker: null,
      error: null,
      digest: null,
      audit: null,
      engine: 1,
      content,
    };
  }

  get(id: number): StoredUnit | undefined {
    const row = this.database.get<Row>(`SELECT ${COLUMNS} FROM units WHERE id = ?`, id);
    return row && unitOf(row);
  }

  ids(search: number, state: UnitState): number[] {
    return this.database.column(
      'SELECT id FROM units WHERE search = ? AND state = ? ORDER BY id',
      search,
      state,
    );
  }

  count(search: number, state: UnitState): number {
    return this.database.value('SELECT count(*) FROM units WHERE search = ? AND state = ?', search, state)!;
  }

  /** The done units in the order they were made, each with its own result, read one at a time. */
  *results(search: number): Generator<{ unit: StoredUnit; result: unknown }> {
    for (const id of this.ids(search, 'done')) {
      const unit = this.get(id);
      if (unit?.state === 'done') yield { unit, result: this.result(id) };
    }
  }

  result(id: number): unknown {
    return JSON.parse(this.resultText(id));
  }

  resultText(id: number): string {
    const packed = this.database.value<Buffer>('SELECT result FROM units WHERE id = ?', id)!;
    return inflateRawSync(packed).toString();
  }

  /** False if the unit was not open: whatever is delivered twice counts once. */
  complete(id: number, { worker, result, digest, audited }: Completion): boolean {
    const { changes } = this.database.run(
      `UPDATE units SET state = 'done', error = NULL, worker = ?, digest = ?, audit = ?, result = ?, engine = ?
       WHERE id = ? AND state = 'open'`,
      worker,
      digest,
      audited ? 'pending' : null,
      typeof result === 'string' ? deflateRawSync(result, PACKING) : result,
      ENGINE_VERSION,
      id,
    );
    return changes === 1;
  }

  reopen(id: number): void {
    this.database.run(
      `UPDATE units SET state = 'open', attempts = 0, worker = NULL, digest = NULL, audit = NULL,
       auditor = NULL, result = NULL WHERE id = ?`,
      id,
    );
  }

  remove(id: number): void {
    this.database.run('DELETE FROM units WHERE id = ?', id);
  }

  /** Counts a failed attempt at an open unit, which fails for good once it has had `mostAttempts`. */
  noteFailure(id: number, worker: string | null, error: string, mostAttempts: number): void {
    this.database.run(
      `UPDATE units SET attempts = attempts + 1, worker = ?, error = ?,
       state = iif(attempts + 1 >= ?, 'failed', 'open') WHERE id = ? AND state = 'open'`,
      worker,
      error,
      mostAttempts,
      id,
    );
  }

  failures(search: number, limit: number): { unit: number; error: string }[] {
    const sql =
      "SELECT id AS unit, error FROM units WHERE search = ? AND state = 'failed' ORDER BY id LIMIT ?";
    return this.database.all(sql, search, limit);
  }

  doneBy(worker: string): { id: number; search: number }[] {
    return this.database.all("SELECT id, search FROM units WHERE state = 'done' AND worker = ?", worker);
  }

  countAudits(search: number, audit: AuditState): number {
    return this.database.value('SELECT count(*) FROM units WHERE search = ? AND audit = ?', search, audit)!;
  }

  pendingAudits(search: number, limit: number): number[] {
    const sql = "SELECT id FROM units WHERE search = ? AND audit = 'pending' ORDER BY id LIMIT ?";
    return this.database.column(sql, search, limit);
  }

  /** Draws each done unit that has had no audit with this chance, sparing one worker's. Gives how many it drew. */
  drawAudits(search: number, chance: number, spared: string | null = null): number {
    const sql = `UPDATE units SET audit = 'pending' WHERE search = ? AND state = 'done' AND audit IS NULL
      AND worker IS NOT ? AND abs(random() % 1000000) < ?`;
    return this.database.run(sql, search, spared, chance * 1_000_000).changes;
  }

  /** The done unit at this place in the search's manifest. */
  at(search: number, place: number): StoredUnit | undefined {
    const sql = "SELECT id FROM units WHERE search = ? AND state = 'done' ORDER BY id LIMIT 1 OFFSET ?";
    const id = this.database.value<number>(sql, search, place);
    return id === undefined ? undefined : this.get(id);
  }

  auditorOf(id: number): string | null {
    return this.database.value<string | null>('SELECT auditor FROM units WHERE id = ?', id) ?? null;
  }

  /** An `auditor` of null is the coordinator. */
  passAudit(id: number, auditor: string | null): void {
    this.database.run("UPDATE units SET audit = 'passed', auditor = ? WHERE id = ?", auditor, id);
  }

  /** Makes the worker's audits pending again, and gives the searches that they belong to. */
  voidAuditsBy(auditor: string): number[] {
    const searches = this.database.column<number>(
      'SELECT DISTINCT search FROM units WHERE auditor = ?',
      auditor,
    );
    this.database.run("UPDATE units SET audit = 'pending', auditor = NULL WHERE auditor = ?", auditor);
    return searches;
  }
}
