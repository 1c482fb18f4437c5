import { route } from '../http/route.ts';
import { listRuns, runListSchema, runsQuery } from './list.ts';
import { runTimeline, timelineQuery, timelineSchema } from './timeline.ts';

export const runHistoryRoutes = [
  route({
    method: 'get',
    path: '/v1/runs',
    summary: 'List runs, newest first',
    access: 'viewer',
    query: runsQuery,
    response: runListSchema,
    handle: ({ backend, principal, query }) => listRuns(backend.db, principal.tenant_id, query),
  }),

  route({
    method: 'get',
    path: '/v1/runs/:id/timeline',
    summary: "A run's calls in order, each with its arguments, decisions and result",
    access: 'viewer',
    query: timelineQuery,
    response: timelineSchema,
    handle: ({ backend, principal, params, query }) =>
      runTimeline(backend.db, principal.tenant_id, params.id, query),
  }),
];
