import { sql, type Kysely } from 'kysely';
import { chunksOf } from './chunks.ts';
import type { Db, Tables } from './tables.ts';

type Column<Table extends keyof Tables> = keyof Tables[Table] & string;

/** A writer of many rows at once: new ones whole, and of known ones the `mutable` columns. */
export function upsert<Table extends keyof Tables>(
  table: Table,
  key: Column<Table>,
  mutable: Column<Table>[],
) {
  const updates = Object.fromEntries(mutable.map((column) => [column, sql.ref(`excluded.${column}`)]));
  return async (db: Db, rows: Tables[Table][]): Promise<void> => {
    // Kysely cannot follow a table that is a type parameter; the signature above does the checking.
    const untyped = db as unknown as Kysely<Record<string, Record<string, unknown>>>;
    for (const chunk of chunksOf<object>(rows)) {
      await untyped
        .insertInto<string>(table)
        .values(chunk)
        .onConflict((conflict) => conflict.column(key).doUpdateSet(updates))
        .execute();
    }
  };
}
