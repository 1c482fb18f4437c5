import * as z from 'zod';
import { agentSchema } from '#core/agent.ts';
import { pageOf, pageQuery } from '#core/fields.ts';
import { deleteDocument, getDocument, pageOfDocuments } from '../db/documents.ts';
import { emit } from '../db/transaction.ts';
import { route } from '../http/route.ts';
import { found } from '../refused.ts';
import { configReportSchema } from './config-report.ts';
import { gateMatrix, matrixQuery, matrixSchema } from './matrix.ts';

export const agentRoutes = [
  route({
    method: 'post',
    path: '/v1/agent-configs',
    summary: 'Apply a config of agents, tools and policies. The body is its YAML or JSON',
    access: 'admin',
    query: z.object({
      dry_run: z.stringbool().default(false).describe('Only check, and say what would change'),
    }),
    textBody: ['application/yaml', 'application/json'],
    response: configReportSchema,
    async handle({ backend, principal, query, text }) {
      const { applyConfig } = await import('./apply-config.ts');
      return applyConfig(backend, principal, text, query.dry_run);
    },
  }),

  route({
    method: 'get',
    path: '/v1/agents',
    summary: 'List the agents that have a config',
    access: 'viewer',
    query: pageQuery,
    response: pageOf(agentSchema),
    handle: ({ backend, principal, query }) =>
      pageOfDocuments(backend.db, 'agents', principal.tenant_id, query),
  }),

  route({
    method: 'get',
    path: '/v1/gates',
    summary: 'Ask the gate about each tool, for each agent',
    access: 'viewer',
    query: matrixQuery,
    response: matrixSchema,
    handle: ({ backend, principal, query }) => gateMatrix(backend, principal.tenant_id, query),
  }),

  route({
    method: 'delete',
    path: '/v1/agents/:id',
    summary: "Delete an agent's config. Tools and policies still gate its calls",
    access: 'admin',
    response: agentSchema,
    handle: ({ backend, principal, params: { id } }) =>
      backend.write(async (tx) => {
        const agent = found(await getDocument(tx.db, 'agents', principal.tenant_id, id), 'agent', id);
        await deleteDocument(tx.db, 'agents', principal.tenant_id, id);
        emit(tx, principal.tenant_id, { action: 'agent.deleted', by: principal, data: { agent } });
        return agent;
      }),
  }),
];
