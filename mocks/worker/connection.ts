import type { Database, Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import type { SqliteDatabase, SqliteStatement } from 'kysely';
import QuickLRU from 'quick-lru';
import type { Values } from './values.ts';

/** SQLite's WebAssembly build in the shape that Kysely drives. */
export function connect({ capi }: Sqlite3Static, values: Values, db: Database): SqliteDatabase {
  const statements = new QuickLRU<string, SqliteStatement & { finalize(): void }>({
    maxSize: 300,
    onEviction: (_sql, statement) => statement.finalize(),
  });

  function prepare(sql: string) {
    const statement = db.prepare(sql);
    const columns = statement.columnCount > 0 ? statement.getColumnNames() : [];
    const pointer = statement.pointer ?? 0;
    const all = (parameters: readonly unknown[]) => {
      try {
        parameters.forEach((value, index) => {
          const code = values.bind(pointer, index + 1, value);
          if (code !== 0) db.checkRc(code);
        });
        const rows = [];
        while (statement.step()) {
          const row: Record<string, unknown> = {};
          columns.forEach((name, index) => (row[name] = values.read(pointer, index)));
          rows.push(row);
        }
        return rows;
      } finally {
        // The statement's own `reset` would throw the step's error a second time.
        capi.sqlite3_reset(statement);
      }
    };
    return {
      reader: columns.length > 0,
      all,
      iterate: (parameters: readonly unknown[]) => all(parameters).values(),
      run(parameters: readonly unknown[]) {
        all(parameters);
        return { changes: db.changes(), lastInsertRowid: capi.sqlite3_last_insert_rowid(db) };
      },
      finalize: () => void statement.finalize(),
    };
  }

  return {
    close: () => db.close(),
    get inTransaction() {
      return capi.sqlite3_get_autocommit(db) === 0;
    },
    prepare(sql) {
      let statement = statements.get(sql);
      if (!statement) statements.set(sql, (statement = prepare(sql)));
      return statement;
    },
  };
}
