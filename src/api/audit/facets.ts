import { sql } from 'kysely';
import * as z from 'zod';
import type { Db } from '../db/tables.ts';
import { getTenant } from '../tenants/tenants.ts';
import { blocksUpTo, endOf } from './blocks.ts';

const MAX_VALUES = 1000;

export const auditFacetsSchema = z.object({
  principals: z.array(z.object({ id: z.string(), name: z.string() })),
  actions: z.array(z.string()),
  tools: z.array(z.string()),
  head: z
    .object({ seq: z.int(), hash: z.string() })
    .describe('The newest entry. Keep it elsewhere as an anchor'),
});

export type AuditFacets = z.infer<typeof auditFacetsSchema>;

export async function auditFacets(db: Db, tenantId: string): Promise<AuditFacets> {
  const { event_seq, event_hash } = await getTenant(db, tenantId);
  // The index has the full blocks, and the rest is read from the log.
  const known = sql`
    select action, principal, principal_name, tool, block from event_kinds where tenant_id = ${tenantId}
    union all
    select action, principal, principal_name, tool, seq from events
    where tenant_id = ${tenantId} and seq > ${endOf(blocksUpTo(event_seq))}`;
  async function valuesOf(column: 'action' | 'tool'): Promise<string[]> {
    const { rows } = await sql<{ value: string }>`
      select distinct ${sql.ref(column)} as value from (${known}) as known
      where ${sql.ref(column)} <> '' order by 1 limit ${MAX_VALUES}`.execute(db);
    return rows.map(({ value }) => value);
  }
  // Of a person's names, the latest counts.
  const { rows } = await sql<{ principal: string; principal_name: string }>`
    select principal, principal_name from (${known}) as known group by 1, 2 order by max(block)`.execute(db);
  const names = new Map(rows.map((row) => [row.principal, row.principal_name]));
  return {
    principals: [...names]
      .map(([id, name]) => ({ id, name }))
      .sort((a, b) => a.name.localeCompare(b.name))
      .slice(0, MAX_VALUES),
    actions: await valuesOf('action'),
    tools: await valuesOf('tool'),
    head: { seq: event_seq, hash: event_hash },
  };
}
