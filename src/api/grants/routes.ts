import * as z from 'zod';
import { pageOf, pageQuery } from '#core/fields.ts';
import { grantSchema } from '#core/grant.ts';
import { atLeast } from '#core/roles.ts';
import { countOf, toPage } from '../db/paging.ts';
import { emit } from '../db/transaction.ts';
import { route } from '../http/route.ts';
import { found, refuse } from '../refused.ts';
import { toGrant } from './grants.ts';

export const grantRoutes = [
  route({
    method: 'get',
    path: '/v1/grants',
    summary: 'List grants, newest first. By default, all that have not been revoked',
    access: 'viewer',
    query: pageQuery.extend({ only: z.enum(['standing', 'revoked']).optional() }),
    response: pageOf(grantSchema),
    async handle({ backend, principal, query: { limit, cursor, only } }) {
      const grants = backend.db
        .selectFrom('grants')
        .where('tenant_id', '=', principal.tenant_id)
        .where('revoked_at', only === 'revoked' ? 'is not' : 'is', null)
        .$if(only === 'standing', (query) => query.where('session_id', 'is', null));
      const rest = cursor ? grants.where('id', '<', cursor) : grants;
      const rows = await rest
        .selectAll()
        .orderBy('id', 'desc')
        .limit(limit + 1)
        .execute();
      return toPage(rows, limit, await countOf(grants), (row) => row.id, toGrant);
    },
  }),

  route({
    method: 'delete',
    path: '/v1/grants/:id',
    summary: 'Revoke a grant. A standing one needs admin',
    access: 'reviewer',
    response: grantSchema,
    handle: ({ backend, principal, params: { id } }) =>
      backend.write(async (tx) => {
        const query = tx.db
          .selectFrom('grants')
          .selectAll()
          .where('tenant_id', '=', principal.tenant_id)
          .where('id', '=', id);
        const row = found(await query.executeTakeFirst(), 'grant', id);
        if (row.session_id === null && !atLeast(principal.role, 'admin')) {
          refuse('FORBIDDEN', 'Revoking a standing grant needs the admin role or higher.');
        }
        if (row.revoked_at !== null) return toGrant(row);

        await tx.db.updateTable('grants').set({ revoked_at: tx.now }).where('id', '=', id).execute();
        const data = { grant_id: id, agent_id: row.agent_id };
        emit(tx, principal.tenant_id, { action: 'grant.revoked', by: principal, tool: row.tool, data });
        return toGrant({ ...row, revoked_at: tx.now });
      }),
  }),
];
