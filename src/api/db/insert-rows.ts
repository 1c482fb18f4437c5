import { CompiledQuery } from 'kysely';
import { chunksOf } from '#core/chunks.ts';
import { dialectOf } from './sqlite-dialect.ts';
import type { Db, Tables } from './tables.ts';

type Column<Table extends keyof Tables> = keyof Tables[Table] & string;

/** SQLite reuses a few short statements. PostgreSQL saves round trips with long ones. */
const ROWS_PER_STATEMENT = { sqlite: 8, postgres: 200 };

/** Its text is built by hand: this runs in nearly every commit, and a query builder costs more than the insert. */
export async function insertValues(
  db: Db,
  table: keyof Tables,
  columns: readonly string[],
  rows: unknown[][],
  onConflict = '',
): Promise<void> {
  const dialect = dialectOf(db);
  for (const chunk of chunksOf(rows, ROWS_PER_STATEMENT[dialect])) {
    let count = 0;
    const tuples =
      dialect === 'sqlite'
        ? Array<string>(chunk.length).fill('?,'.repeat(columns.length - 1) + '?')
        : chunk.map((row) => row.map(() => `$${++count}`).join());
    const statement = `insert into ${table} (${columns.join()}) values (${tuples.join('),(')}) ${onConflict}`;
    await db.executeQuery(CompiledQuery.raw(statement, ([] as unknown[]).concat(...chunk)));
  }
}

/** A writer of many rows at once. With a `key`, of a row that is known it writes only the `mutable` columns. */
export function rowWriter<Table extends keyof Tables>(
  table: Table,
  key?: Column<Table>,
  mutable: Column<Table>[] = [],
) {
  const updates = mutable.map((column) => `${column} = excluded.${column}`);
  const onConflict = key && `on conflict (${key}) do update set ${updates.join()}`;
  return (db: Db, rows: Tables[Table][]): Promise<void> => {
    const columns = Object.keys(rows[0] ?? {}) as Column<Table>[];
    const values = rows.map((row) => columns.map((column) => row[column]));
    return insertValues(db, table, columns, values, onConflict);
  };
}
