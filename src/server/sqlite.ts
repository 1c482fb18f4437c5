import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { setImmediate } from 'node:timers/promises';
import { Kysely, type SqliteDatabase, type SqliteStatement } from 'kysely';
import QuickLRU from 'quick-lru';
import type { Database } from '#api/db/database.ts';
import { sqliteDialect } from '#api/db/sqlite-dialect.ts';
import type { Tables } from '#api/db/tables.ts';

function connect(path: string): SqliteDatabase {
  const sqlite = new DatabaseSync(path, { timeout: 10_000 });
  sqlite.exec('pragma journal_mode = wal; pragma synchronous = full; pragma cache_size = -32000');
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
  return {
    db: new Kysely<Tables>({ dialect: sqliteDialect({ database: connect(path) }) }),
    dialect: 'sqlite',
    gather: () => setImmediate(),
  };
}
