import * as z from 'zod';
import { eventSchema } from '#core/event.ts';
import { pageOf, pageQuery } from '#core/fields.ts';
import { isoTime } from '#core/time.ts';
import { toPage } from '../db/paging.ts';
import { toEvent } from '../events/log.ts';
import { route } from '../http/route.ts';
import { refuse } from '../refused.ts';
import { exportStream, FORMATS } from './export.ts';
import { auditFacets, auditFacetsSchema } from './facets.ts';
import { auditFilterSchema, searchLog } from './search.ts';

export const auditRoutes = [
  route({
    method: 'get',
    path: '/v1/audit',
    summary: 'List the audit log, newest first',
    access: 'viewer',
    query: pageQuery.extend({ ...auditFilterSchema.shape, cursor: z.coerce.number().int().optional() }),
    response: pageOf(eventSchema),
    async handle({ backend, principal, query: { limit, cursor, ...filter } }) {
      const search = await searchLog(backend.db, principal.tenant_id, filter);
      return toPage(
        await search.newest(limit + 1, cursor),
        limit,
        await search.count(),
        (row) => row.seq,
        toEvent,
      );
    },
  }),

  route({
    method: 'get',
    path: '/v1/audit/facets',
    summary: 'The people, actions and tools in the audit log, and the head of its chain',
    access: 'viewer',
    response: auditFacetsSchema,
    handle: ({ backend, principal }) => auditFacets(backend.db, principal.tenant_id),
  }),

  route({
    method: 'get',
    path: '/v1/audit/export',
    summary: 'Stream the audit log, oldest first, as JSON Lines or CSV',
    access: 'viewer',
    query: auditFilterSchema.extend({ format: z.enum(['jsonl', 'csv']).default('jsonl') }),
    response: FORMATS.jsonl.type,
    async handle({ backend, principal, query: { format, ...filter }, stillEntitled }) {
      const search = await searchLog(backend.db, principal.tenant_id, filter);
      // A failure breaks the connection, so that a part never passes for the whole.
      const stream = exportStream(search.batches(), FORMATS[format], async () => {
        await backend.breathe();
        if (!(await stillEntitled())) refuse('UNAUTHENTICATED', 'Your access ended during the export.');
      });
      return new Response(stream, {
        headers: {
          'Content-Type': FORMATS[format].type,
          'Content-Disposition': `attachment; filename="audit-${isoTime(backend.now()).slice(0, 10)}.${format}"`,
          'Cache-Control': 'no-store',
          'X-Content-Type-Options': 'nosniff',
          'X-Audit-Head': `${search.head.seq}:${search.head.hash}`,
        },
      });
    },
  }),
];
