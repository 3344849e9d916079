import { Database, sqliteCodeOf } from './database.ts';

export interface FileLock {
  release(): void;
}

/** Takes the lock, or gives null if it is held. The operating system frees it however its process ends. */
export function tryLock(path: string): FileLock | null {
  const file = new Database(path);
  try {
    file.script('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    file.close();
    if (sqliteCodeOf((error as Error).cause) === 'SQLITE_BUSY') return null;
    throw error;
  }
  return {
    release(): void {
      file.script('ROLLBACK');
      file.close();
    },
  };
}
