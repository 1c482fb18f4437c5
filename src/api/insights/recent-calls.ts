import type { Backend } from '../backend.ts';
import { sumsOf } from '../db/sums.ts';
import type { Counts } from '../db/tallies.ts';
import { firstDay } from './tally.ts';

/** Some of the counts of the last `days` days, for each agent and tool that has any. */
export async function recentCalls<Column extends keyof Counts<'call_days'>>(
  backend: Backend,
  tenantId: string,
  days: number,
  columns: readonly Column[],
) {
  const rows = await backend.db
    .selectFrom('call_days')
    .select(['agent_id', 'tool', ...sumsOf(columns)])
    .where('tenant_id', '=', tenantId)
    .where('day', '>=', firstDay(backend.now(), days))
    .groupBy(['agent_id', 'tool'])
    .execute();
  // Kysely cannot follow columns that are a type parameter.
  return rows as unknown as ({ agent_id: string; tool: string } & Record<Column, number>)[];
}
