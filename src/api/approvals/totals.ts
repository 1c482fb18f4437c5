import { chunksOf } from '../db/chunks.ts';
import type { Db, Facets, Tables } from '../db/tables.ts';

const FACET_COLUMNS = [
  'tenant_id',
  'open',
  'status',
  'tool',
  'agent_id',
  'risk_order',
  'assignee_rank',
  'escalated',
  'held',
] as const;

/** Running totals, kept in the transaction of each change, so that a true count never walks the queue. */
export async function addToTotals(db: Db, deltas: [Facets, number][]): Promise<void> {
  const sums = new Map<string, Tables['approval_totals']>();
  for (const [facets, delta] of deltas) {
    const key = FACET_COLUMNS.map((column) => facets[column]).join('\n');
    const sum = sums.get(key) ?? { ...facets, count: 0 };
    sum.count += delta;
    sums.set(key, sum);
  }
  for (const chunk of chunksOf([...sums.values()].filter((sum) => sum.count !== 0))) {
    await db
      .insertInto('approval_totals')
      .values(chunk)
      .onConflict((conflict) =>
        conflict
          .columns(FACET_COLUMNS)
          .doUpdateSet((row) => ({ count: row('approval_totals.count', '+', row.ref('excluded.count')) })),
      )
      .execute();
  }
}
