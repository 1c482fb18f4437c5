import * as z from 'zod';
import { eventSchema } from '#core/event.ts';
import { pageOf, pageQuery } from '#core/fields.ts';
import { toPage } from '../db/paging.ts';
import { eventsOf, toEvent } from '../events/log.ts';
import { route } from '../http/route.ts';
import { getTenant } from '../tenants/tenants.ts';

export const auditRoutes = [
  route({
    method: 'get',
    path: '/v1/audit',
    summary: 'List the audit log, newest first',
    access: 'viewer',
    query: pageQuery.extend({ cursor: z.coerce.number().int().optional() }),
    response: pageOf(eventSchema),
    async handle({ backend, principal, query: { limit, cursor } }) {
      const { event_seq } = await getTenant(backend.db, principal.tenant_id);
      const rows = await eventsOf(backend.db, principal.tenant_id)
        .selectAll()
        .where('seq', '<', cursor ?? event_seq + 1)
        .orderBy('seq', 'desc')
        .limit(limit + 1)
        .execute();
      return toPage(rows, limit, event_seq, (row) => row.seq, toEvent);
    },
  }),
];
