import { sql, type SelectQueryBuilder } from 'kysely';
import type { Page } from '#core/fields.ts';

export async function countOf<Tables, From extends keyof Tables>(
  query: SelectQueryBuilder<Tables, From, object>,
): Promise<number> {
  const row: { total?: number } | undefined = await query
    .select(sql<number>`count(*)`.as('total'))
    .executeTakeFirst();
  return row?.total ?? 0;
}

/** Pass one row more than `limit`, where there is one: that is how the last page is told apart. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  total: number,
  cursorOf: (row: Row) => string | number,
  itemOf: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(itemOf),
    total,
    next_cursor: last ? String(cursorOf(last)) : null,
  };
}
