import { sql } from 'kysely';
import * as z from 'zod';
import type { Db } from '../db/tables.ts';
import { eventsOf } from '../events/log.ts';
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
  const columns = ['action', 'principal', 'principal_name'] as const;
  const summed = db
    .selectFrom('event_kinds')
    .select([...columns, 'tool'])
    .where('tenant_id', '=', tenantId)
    .orderBy('block');
  const recent = eventsOf(db, tenantId)
    .select([...columns, sql<string>`coalesce(tool, '')`.as('tool')])
    .distinct()
    .where('seq', '>', endOf(blocksUpTo(event_seq)));
  const kinds = [...(await summed.execute()), ...(await recent.execute())];

  const valuesOf = (column: 'action' | 'tool') =>
    [...new Set(kinds.map((kind) => kind[column]))].filter(Boolean).sort().slice(0, MAX_VALUES);
  const names = new Map(kinds.map((kind) => [kind.principal, kind.principal_name]));
  return {
    principals: [...names]
      .map(([id, name]) => ({ id, name }))
      .sort((a, b) => a.name.localeCompare(b.name))
      .slice(0, MAX_VALUES),
    actions: valuesOf('action'),
    tools: valuesOf('tool'),
    head: { seq: event_seq, hash: event_hash },
  };
}
