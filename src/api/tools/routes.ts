import { pageOf, pageQuery } from '#core/fields.ts';
import { BUILT_IN_TOOLS, toolInputSchema, toolSchema } from '#core/tool.ts';
import { getDocument, pageOfDocuments } from '../db/documents.ts';
import { route } from '../http/route.ts';
import { found } from '../refused.ts';
import { registerTool } from './register.ts';

export const toolRoutes = [
  route({
    method: 'put',
    path: '/v1/tools/:name',
    summary: 'Register a tool or replace it. Loosening one needs admin',
    access: 'agent',
    body: toolInputSchema,
    response: toolSchema,
    handle: ({ backend, principal, params, body }) =>
      backend.write((tx) => registerTool(tx, principal, { name: params.name, ...body })),
  }),

  route({
    method: 'get',
    path: '/v1/tools',
    summary: 'List the registered tools',
    access: 'anyone',
    query: pageQuery,
    response: pageOf(toolSchema),
    handle: ({ backend, principal, query }) =>
      pageOfDocuments(backend.db, 'tools', principal.tenant_id, query),
  }),

  route({
    method: 'get',
    path: '/v1/tools/:name',
    summary: 'Read a tool',
    access: 'anyone',
    response: toolSchema,
    async handle({ backend, principal, params: { name } }) {
      return found(
        BUILT_IN_TOOLS.get(name) ?? (await getDocument(backend.db, 'tools', principal.tenant_id, name)),
        'tool',
        name,
      );
    },
  }),
];
