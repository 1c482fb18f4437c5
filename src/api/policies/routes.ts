import { objectField, pageOf, pageQuery } from '#core/fields.ts';
import { policyInputSchema, policySchema } from '#core/policy.ts';
import { pageOfDocuments } from '../db/documents.ts';
import { checked } from '../http/input.ts';
import { route } from '../http/route.ts';
import { newId } from '../ids.ts';
import { coverageOf, coverageSchema, previewPolicy, previewRequestSchema, previewSchema } from './preview.ts';
import { deletePolicy, getPolicy, savePolicy } from './policies.ts';

export const policyRoutes = [
  route({
    method: 'post',
    path: '/v1/policies',
    summary: 'Create a policy',
    access: 'admin',
    body: policyInputSchema,
    response: policySchema,
    status: 201,
    handle: ({ backend, principal, body }) =>
      backend.write((tx) => savePolicy(tx, principal, { id: newId('pol'), ...body })),
  }),

  route({
    method: 'post',
    path: '/v1/policies/preview',
    summary: 'See which tools a policy would match, and replay it over recent calls. Nothing is saved',
    access: 'viewer',
    body: previewRequestSchema,
    response: previewSchema,
    handle: (call) => previewPolicy(call, call.body),
  }),

  route({
    method: 'get',
    path: '/v1/policy-coverage',
    summary: 'List the policies, each with the tools that it matches and its warnings',
    access: 'viewer',
    query: pageQuery,
    response: pageOf(policySchema.extend(coverageSchema.shape)),
    async handle(call) {
      const page = await pageOfDocuments(call.backend.db, 'policies', call.principal.tenant_id, call.query);
      const cover = await coverageOf(call);
      return { ...page, items: page.items.map((policy) => ({ ...policy, ...cover(policy) })) };
    },
  }),

  route({
    method: 'get',
    path: '/v1/policies',
    summary: 'List the policies',
    access: 'viewer',
    query: pageQuery,
    response: pageOf(policySchema),
    handle: ({ backend, principal, query }) =>
      pageOfDocuments(backend.db, 'policies', principal.tenant_id, query),
  }),

  route({
    method: 'get',
    path: '/v1/policies/:id',
    summary: 'Read a policy',
    access: 'viewer',
    response: policySchema,
    handle: ({ backend, principal, params }) => getPolicy(backend.db, principal.tenant_id, params.id),
  }),

  route({
    method: 'patch',
    path: '/v1/policies/:id',
    summary: "Change some of a policy's fields; null clears an optional one",
    access: 'admin',
    body: objectField,
    response: policySchema,
    handle: ({ backend, principal, params, body }) =>
      backend.write(async (tx) => {
        const before = await getPolicy(tx.db, principal.tenant_id, params.id);
        const { id, ...fields } = before;
        return savePolicy(
          tx,
          principal,
          { id, ...checked(policyInputSchema, { ...fields, ...body }) },
          before,
        );
      }),
  }),

  route({
    method: 'delete',
    path: '/v1/policies/:id',
    summary: 'Delete a policy. Pending approvals keep their terms',
    access: 'admin',
    response: policySchema,
    handle: ({ backend, principal, params }) =>
      backend.write(async (tx) =>
        deletePolicy(tx, principal, await getPolicy(tx.db, principal.tenant_id, params.id)),
      ),
  }),
];
