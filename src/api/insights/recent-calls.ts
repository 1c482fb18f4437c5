import type { Backend } from '../backend.ts';
import { sumsOf } from '../db/sums.ts';
import type { Counts } from '../db/tallies.ts';
import { DAYS_A_WEEK, firstDay } from './tally.ts';

/** Some of the counts of the last `days` days, for each agent and tool that has any. */
export async function recentCalls<Column extends keyof Counts<'call_days'>>(
  backend: Backend,
  tenantId: string,
  days: number,
  columns: readonly Column[],
) {
  const first = firstDay(backend.now(), days);
  const firstWholeWeek = Math.ceil(first / DAYS_A_WEEK) * DAYS_A_WEEK;
  const spansOf = (span: number) =>
    backend.db
      .selectFrom('call_days')
      .selectAll()
      .where('tenant_id', '=', tenantId)
      .where('span', '=', span)
      .where('day', '>=', first);
  const rows = await backend.db
    .selectFrom(spansOf(1).where('day', '<', firstWholeWeek).unionAll(spansOf(DAYS_A_WEEK)).as('spans'))
    .select(['agent_id', 'tool', ...sumsOf(columns)])
    .groupBy(['agent_id', 'tool'])
    .execute();
  // Kysely cannot follow columns that are a type parameter.
  return rows as unknown as ({ agent_id: string; tool: string } & Record<Column, number>)[];
}
