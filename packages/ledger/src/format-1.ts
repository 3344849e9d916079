/** The first format. A released format never changes: a change is a new migration. */
export const FORMAT_1 = `
CREATE TABLE searches (
  key INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  spec TEXT NOT NULL,
  name TEXT,
  state TEXT NOT NULL,
  audit_percent REAL NOT NULL,
  unit_size INTEGER,
  pause_at INTEGER,
  created_at INTEGER NOT NULL,
  last_result_at INTEGER,
  running_ms INTEGER NOT NULL DEFAULT 0,
  objects INTEGER NOT NULL DEFAULT 0,
  tally TEXT
);

CREATE TABLE listed_seeds (
  search INTEGER NOT NULL REFERENCES searches ON DELETE CASCADE,
  rank INTEGER NOT NULL,
  rle TEXT NOT NULL,
  PRIMARY KEY (search, rank)
) WITHOUT ROWID;

-- AUTOINCREMENT: an id is never used again, so a late result cannot be taken for another unit's.
CREATE TABLE units (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  search INTEGER NOT NULL REFERENCES searches ON DELETE CASCADE,
  state TEXT NOT NULL DEFAULT 'open',
  attempts INTEGER NOT NULL DEFAULT 0,
  error TEXT,
  worker TEXT,
  digest TEXT,
  audit TEXT,
  auditor TEXT,
  content TEXT NOT NULL,
  result BLOB
);
CREATE INDEX units_by_state ON units (search, state);
CREATE INDEX units_by_audit ON units (search, audit) WHERE audit IS NOT NULL;

CREATE TABLE unsummed_units (
  search INTEGER NOT NULL REFERENCES searches ON DELETE CASCADE,
  unit INTEGER NOT NULL,
  PRIMARY KEY (search, unit)
) WITHOUT ROWID;

CREATE TABLE parcels (
  id INTEGER PRIMARY KEY,
  search INTEGER NOT NULL REFERENCES searches ON DELETE CASCADE,
  findings TEXT NOT NULL
);

CREATE TABLE holdouts (
  search INTEGER NOT NULL REFERENCES searches ON DELETE CASCADE,
  rank INTEGER NOT NULL,
  reason TEXT NOT NULL,
  growth TEXT,
  PRIMARY KEY (search, rank)
) WITHOUT ROWID;
CREATE INDEX growing_holdouts ON holdouts (search, rank) WHERE growth IS NOT NULL;

-- A front is open until a unit takes it, unless it has a twin: an earlier front with the same state.
CREATE TABLE fronts (
  id INTEGER PRIMARY KEY,
  search INTEGER NOT NULL,
  round INTEGER NOT NULL,
  depth INTEGER NOT NULL,
  parent INTEGER,
  unit INTEGER,
  twin INTEGER,
  state TEXT,
  rows TEXT NOT NULL
);
CREATE INDEX open_fronts ON fronts (search, round, depth) WHERE unit IS NULL AND twin IS NULL;
CREATE INDEX fronts_by_parent ON fronts (search, parent);
CREATE INDEX fronts_by_unit ON fronts (unit) WHERE unit IS NOT NULL;
CREATE INDEX fronts_by_state ON fronts (search, round, state) WHERE state IS NOT NULL AND twin IS NULL;
CREATE TRIGGER search_removed AFTER DELETE ON searches BEGIN
  DELETE FROM fronts WHERE search = old.key;
END;

CREATE TABLE patterns (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  rule TEXT NOT NULL,
  code TEXT NOT NULL,
  kind TEXT NOT NULL,
  period INTEGER NOT NULL,
  dx INTEGER NOT NULL,
  dy INTEGER NOT NULL,
  population INTEGER NOT NULL,
  full_period INTEGER NOT NULL,
  imported INTEGER NOT NULL DEFAULT 0,
  count INTEGER NOT NULL DEFAULT 0,
  found_at INTEGER NOT NULL,
  UNIQUE (code, rule)
);
CREATE INDEX patterns_by_period ON patterns (period, population, code, rule);
CREATE INDEX patterns_by_size ON patterns (population, code, rule, period);
CREATE INDEX patterns_by_rarity ON patterns (count, id, period, population);
CREATE INDEX patterns_by_rule ON patterns (rule, kind, period, population);
CREATE INDEX gliders ON patterns (period, population) WHERE kind = 'glider';

-- What one search found of one pattern. Kind, period and population are copies, for the index.
CREATE TABLE findings (
  id INTEGER PRIMARY KEY,
  pattern INTEGER NOT NULL REFERENCES patterns,
  search INTEGER NOT NULL REFERENCES searches ON DELETE CASCADE,
  count INTEGER NOT NULL,
  rank INTEGER,
  kind TEXT NOT NULL,
  period INTEGER NOT NULL,
  population INTEGER NOT NULL,
  UNIQUE (pattern, search)
);
CREATE INDEX findings_by_search ON findings (search, kind, period, population);

CREATE TRIGGER finding_added AFTER INSERT ON findings BEGIN
  UPDATE patterns SET count = count + new.count WHERE id = new.pattern;
  UPDATE searches SET objects = objects + 1 WHERE key = new.search;
END;
CREATE TRIGGER finding_counted AFTER UPDATE OF count ON findings BEGIN
  UPDATE patterns SET count = count + new.count - old.count WHERE id = new.pattern;
END;
CREATE TRIGGER finding_removed AFTER DELETE ON findings BEGIN
  UPDATE patterns SET count = count - old.count WHERE id = old.pattern;
  UPDATE searches SET objects = objects - 1 WHERE key = old.search;
  DELETE FROM patterns WHERE id = old.pattern AND NOT imported
    AND NOT EXISTS (SELECT 1 FROM findings WHERE pattern = old.pattern);
END;

CREATE TABLE workers (
  id TEXT PRIMARY KEY,
  host TEXT NOT NULL,
  threads INTEGER NOT NULL,
  standing TEXT NOT NULL,
  reason TEXT,
  last_seen INTEGER NOT NULL,
  units_done INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE worker_checks (
  worker TEXT NOT NULL REFERENCES workers,
  kind TEXT NOT NULL,
  passed INTEGER NOT NULL,
  failed INTEGER NOT NULL,
  PRIMARY KEY (worker, kind)
) WITHOUT ROWID;
`;
