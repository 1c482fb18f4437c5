import * as z from 'zod';
import {
  approvalSchema,
  bulkRequestSchema,
  bulkResultSchema,
  decisionRequestSchema,
} from '#core/approval.ts';
import { listField, nameField, pageOf } from '#core/fields.ts';
import { LIMITS } from '#core/limits.ts';
import { route } from '../http/route.ts';
import { contextOf, contextSchema } from './context.ts';
import { decideMany, decideOne, takeBackMany, takeBackOne } from './deciding.ts';
import {
  listApprovals,
  listedSchema,
  listQuery,
  selectApprovals,
  selectedSchema,
  selectionQuery,
} from './list.ts';
import { groupApprovals, groupsQuery, groupsSchema, summarize, summarySchema } from './overview.ts';
import { getApproval } from './rows.ts';

export const approvalRoutes = [
  route({
    method: 'get',
    path: '/v1/approvals',
    summary: 'List approvals',
    access: 'viewer',
    query: listQuery,
    response: pageOf(listedSchema),
    handle: ({ backend, principal, query }) => listApprovals(backend, principal, query),
  }),

  route({
    method: 'get',
    path: '/v1/approvals/summary',
    summary: 'Count the pending approvals in each view',
    access: 'viewer',
    response: summarySchema,
    handle: ({ backend, principal }) => summarize(backend, principal),
  }),

  route({
    method: 'get',
    path: '/v1/approvals/groups',
    summary: 'Group the pending approvals by tool, agent or run',
    access: 'viewer',
    query: groupsQuery,
    response: groupsSchema,
    handle: ({ backend, principal, query }) => groupApprovals(backend, principal, query),
  }),

  route({
    method: 'get',
    path: '/v1/approvals/selection',
    summary: 'Take the ids and revisions of all that match, for a bulk decision',
    access: 'viewer',
    query: selectionQuery,
    response: z.object({ items: z.array(selectedSchema) }),
    handle: async ({ backend, principal, query }) => ({
      items: await selectApprovals(backend, principal, query),
    }),
  }),

  route({
    method: 'post',
    path: '/v1/approvals/bulk-decision',
    summary: 'Decide several approvals; each succeeds or fails alone',
    access: 'reviewer',
    body: bulkRequestSchema,
    response: bulkResultSchema,
    handle: ({ backend, principal, body }) => decideMany(backend, principal, body),
  }),

  route({
    method: 'post',
    path: '/v1/approvals/bulk-undo',
    summary: 'Take back several held decisions; each succeeds or fails alone',
    access: 'reviewer',
    body: z.strictObject({ ids: listField(nameField, LIMITS.bulkIds) }),
    response: bulkResultSchema,
    handle: ({ backend, principal, body }) => takeBackMany(backend, principal, body.ids),
  }),

  route({
    method: 'get',
    path: '/v1/approvals/:id',
    summary: 'Read an approval',
    access: 'anyone',
    response: approvalSchema,
    handle: ({ backend, principal, params }) => getApproval(backend.db, principal, params.id),
  }),

  route({
    method: 'get',
    path: '/v1/approvals/:id/context',
    summary: "Read an approval's activity, batch, duplicates and precedents",
    access: 'viewer',
    response: contextSchema,
    handle: ({ backend, principal, params }) => contextOf(backend.db, principal, params.id),
  }),

  route({
    method: 'post',
    path: '/v1/approvals/:id/decision',
    summary: 'Decide an approval',
    access: 'reviewer',
    body: decisionRequestSchema,
    response: approvalSchema,
    handle: ({ backend, principal, params, body }) => decideOne(backend, principal, params.id, body),
  }),

  route({
    method: 'delete',
    path: '/v1/approvals/:id/decision',
    summary: 'Take back a held decision',
    access: 'reviewer',
    response: approvalSchema,
    handle: ({ backend, principal, params }) => takeBackOne(backend, principal, params.id),
  }),
];
