import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { setImmediate } from 'node:timers/promises';
import { Kysely, type SqliteDatabase, type SqliteStatement } from 'kysely';
import QuickLRU from 'quick-lru';
import type { Database } from '#api/db/database.ts';
import { sqliteDialect } from '#api/db/sqlite-dialect.ts';
import type { Tables } from '#api/db/tables.ts';

const WATCH_MS = 250;

/** By primary result code. */
const OUTAGES: Record<number, string> = {
  5: 'Another process has the database locked. Try again shortly.',
  8: 'The database cannot be written to.',
  10: "The database's disk is failing or full.",
  13: "The database's disk is full.",
  14: "The database's file cannot be opened.",
};

function describeOutage(error: unknown): string | undefined {
  return error instanceof Error && 'errcode' in error ? OUTAGES[Number(error.errcode) & 0xff] : undefined;
}

/** SQLite has no way to tell of another process's commit, such as a command's, but this counter. */
function watchOtherWriters(sqlite: DatabaseSync, onWrite: () => void): void {
  const counter = sqlite.prepare('pragma data_version');
  let seen = counter.get()?.data_version;
  const timer = setInterval(() => {
    if (!sqlite.isOpen) return clearInterval(timer);
    try {
      const before = seen;
      seen = counter.get()?.data_version;
      if (seen !== before) onWrite();
    } catch {
      // Requests report an outage. This only has to outlive it.
    }
  }, WATCH_MS).unref();
}

function forKysely(sqlite: DatabaseSync): SqliteDatabase {
  const statements = new QuickLRU<string, SqliteStatement>({ maxSize: 300 });

  function prepare(sql: string): SqliteStatement {
    const statement = sqlite.prepare(sql);
    return {
      reader: statement.columns().length > 0,
      all: (parameters) => statement.all(...(parameters as SQLInputValue[])),
      run: (parameters) => statement.run(...(parameters as SQLInputValue[])),
      iterate: (parameters) => statement.iterate(...(parameters as SQLInputValue[])),
    };
  }

  return {
    close: () => sqlite.close(),
    get inTransaction() {
      return sqlite.isTransaction;
    },
    prepare(sql) {
      const statement = statements.get(sql) ?? prepare(sql);
      statements.set(sql, statement);
      return statement;
    },
  };
}

export function openSqlite(path: string): Database {
  const sqlite = new DatabaseSync(path, { timeout: 10_000 });
  sqlite.exec(`
    pragma journal_mode = wal;
    pragma synchronous = full;
    pragma cache_size = -32000;
    -- Otherwise each statement of several rows writes its own undo log to a file.
    pragma temp_store = memory;
    -- Commits touch the same pages again and again, and a checkpoint writes each once.
    pragma wal_autocheckpoint = 4000;
    pragma journal_size_limit = 64000000`);
  return {
    db: new Kysely<Tables>({ dialect: sqliteDialect({ database: forKysely(sqlite) }) }),
    dialect: 'sqlite',
    gather: () => setImmediate(),
    listen: (hear) => watchOtherWriters(sqlite, () => hear({ topics: 'all', dueAt: null })),
    describeOutage,
  };
}
