import { sql } from 'kysely';

/** The sum of each column under its own name, and 0 where there is no row. */
export function sumsOf<Column extends string>(columns: readonly Column[]) {
  return columns.map((column) =>
    sql<number>`cast(coalesce(sum(${sql.ref(column)}), 0) as bigint)`.as(column),
  );
}
