import * as z from 'zod';
import { route } from '../http/route.ts';
import { outcomeInsights } from './outcomes.ts';
import { queueInsights } from './queue.ts';
import { insightsSchema } from './shape.ts';

export const insightRoutes = [
  route({
    method: 'get',
    path: '/v1/insights',
    summary: 'Queue depth and age, time to decision, SLAs kept, and outcomes by tool and agent',
    access: 'viewer',
    query: z.object({
      days: z.coerce.number().int().min(1).max(366).default(7).describe('UTC days, counting today'),
    }),
    response: insightsSchema,
    handle: async ({ backend, principal, query: { days } }) => ({
      ...(await queueInsights(backend, principal.tenant_id, days)),
      ...(await outcomeInsights(backend, principal.tenant_id, days)),
    }),
  }),
];
