import { accessSync, constants, existsSync, mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@knightlife/protocol';
import { Backlog } from './backlog.ts';
import { Campaigns } from './campaigns.ts';
import { Catalogue } from './catalogue.ts';
import { CatalogueQueries } from './catalogue-queries.ts';
import { Database, LedgerError } from './database.ts';
import { Events } from './events.ts';
import { type FileLock, tryLock } from './file-lock.ts';
import { Forecasts } from './forecasts.ts';
import { GliderWidths } from './glider-widths.ts';
import { Imports } from './imports.ts';
import { formatOf, MIGRATIONS, migrate } from './migrations.ts';
import { Recounts } from './recounts.ts';
import { Searches } from './searches.ts';
import { SeedLists } from './seed-lists.ts';
import { Units } from './units.ts';
import { Workers } from './workers.ts';

const LEDGER_FILE = 'ledger.sqlite';
const IN_MEMORY = ':memory:';
const LOCK_FILE = 'ledger.lock';

export class LedgerHeldError extends LedgerError {}

/** The only truth about searches and patterns. One process writes it; any number may read. */
export class Ledger {
  readonly searches: Searches;
  readonly forecasts: Forecasts;
  readonly campaigns: Campaigns;
  readonly events: Events;
  readonly seedLists: SeedLists;
  readonly units: Units;
  readonly backlog: Backlog;
  readonly recounts: Recounts;
  readonly catalogue: Catalogue;
  readonly patterns: CatalogueQueries;
  readonly gliderWidths: GliderWidths;
  readonly imports: Imports;
  readonly workers: Workers;
  /** For the tables that a family of searches keeps. */
  readonly database: Database;
  readonly #lock: FileLock | null;

  private constructor(database: Database, lock: FileLock | null) {
    this.database = database;
    this.#lock = lock;
    this.searches = new Searches(database);
    this.forecasts = new Forecasts(database);
    this.campaigns = new Campaigns(database);
    this.events = new Events(database);
    this.seedLists = new SeedLists(database);
    this.units = new Units(database);
    this.backlog = new Backlog(database);
    this.recounts = new Recounts(database);
    this.catalogue = new Catalogue(database);
    this.patterns = new CatalogueQueries(database);
    this.gliderWidths = new GliderWidths(database);
    this.imports = new Imports(database);
    this.workers = new Workers(database);
  }

  /** Opens the folder's ledger for writing, making or migrating it as needed. */
  static hold(folder: string): Ledger {
    checkFolder(folder, 'write to', () => {
      mkdirSync(folder, { recursive: true });
      const files = [LEDGER_FILE, LOCK_FILE].map((name) => join(folder, name)).filter(existsSync);
      for (const path of [folder, ...files]) accessSync(path, constants.W_OK);
    });
    const lock = tryLock(join(folder, LOCK_FILE));
    if (!lock) throw new LedgerHeldError(`another coordinator or search holds the ledger in ${folder}`);
    try {
      return new Ledger(openMigrated(join(folder, LEDGER_FILE)), lock);
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  /** Opens the folder's ledger beside whoever holds it. A folder with none reads as empty, and stays so. */
  static read(folder: string): Ledger {
    const path = join(folder, LEDGER_FILE);
    if (!checkFolder(folder, 'read', () => statSync(path, { throwIfNoEntry: false })))
      return Ledger.inMemory();
    checkFolder(folder, 'read', () => accessSync(path, constants.R_OK));
    // Even to read a ledger, SQLite needs these beside it.
    if (!existsSync(`${path}-shm`) || !existsSync(`${path}-wal`)) {
      checkFolder(folder, 'open the ledger without writing to', () => accessSync(folder, constants.W_OK));
    }
    const database = open(path);
    const format = formatOf(database);
    if (format === 0) {
      database.close();
      return Ledger.inMemory();
    }
    if (format < MIGRATIONS.length) Ledger.hold(folder).close();
    database.script('PRAGMA query_only = ON');
    return new Ledger(database, null);
  }

  /** Reads someone else's ledger. One of an older format is migrated in a copy, so that its owner can still open it. */
  static visit(folder: string): Ledger {
    const original = open(join(folder, LEDGER_FILE));
    try {
      if (formatOf(original) === MIGRATIONS.length) return Ledger.read(folder);
      const copy = mkdtempSync(join(tmpdir(), 'knightlife-'));
      process.once('exit', () => rmSync(copy, { recursive: true, force: true }));
      original.run('VACUUM INTO ?', join(copy, LEDGER_FILE));
      return Ledger.read(copy);
    } finally {
      original.close();
    }
  }

  static inMemory(): Ledger {
    return new Ledger(openMigrated(IN_MEMORY), null);
  }

  get isWritable(): boolean {
    return this.#lock !== null || this.database.path === IN_MEMORY;
  }

  transaction<T>(work: () => T): T {
    return this.database.transaction(work);
  }

  /** For reading that takes many turns: `read` sees none of what is written meanwhile, unless this is in memory. */
  async snapshot<T>(read: (ledger: Ledger) => Promise<T>): Promise<T> {
    if (this.database.path === IN_MEMORY) return read(this);
    const database = open(this.database.path);
    try {
      // A transaction takes its snapshot at its first read.
      database.script('PRAGMA query_only = ON; BEGIN; SELECT count(*) FROM sqlite_schema');
      return await read(new Ledger(database, null));
    } finally {
      database.script('ROLLBACK');
      database.close();
    }
  }

  /** Leaves all of the ledger in its main file where it can, so that a copy of that file is whole. */
  close(): void {
    try {
      if (this.#lock) this.database.script('PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // With a full disk the write-ahead log stays, and the next open reads it.
    }
    this.database.close();
    this.#lock?.release();
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'its disk is read-only',
  EEXIST: 'it is not a folder',
  ENOTDIR: 'it is not a folder',
};

function checkFolder<Result>(folder: string, doing: string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new LedgerError(
      `cannot ${doing} the data folder ${folder}: ${cause}; mend that, or choose another data folder`,
    );
  }
}

function open(path: string): Database {
  const database = new Database(path);
  // NORMAL survives any crash of the process; a power cut loses at most the last units, which are redone.
  database.script(`PRAGMA busy_timeout = 5000; PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL;
    PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 5000; PRAGMA journal_size_limit = 32000000`);
  return database;
}

function openMigrated(path: string): Database {
  const database = open(path);
  migrate(database);
  // At every opening, since the process that migrated it may have died just here.
  new GliderWidths(database).catchUp();
  return database;
}
