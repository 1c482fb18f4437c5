import { Hono, type Context } from 'hono';
import * as z from 'zod';
import { nameField } from '#core/fields.ts';
import type { Principal } from '#core/principal.ts';
import { Refusal } from '#core/refusal.ts';
import { agentRoutes } from './agents/routes.ts';
import { approvalRoutes } from './approvals/routes.ts';
import { auditRoutes } from './audit/routes.ts';
import type { Backend } from './backend.ts';
import { eventRoutes } from './events/routes.ts';
import { grantRoutes } from './grants/routes.ts';
import { checked, parseBody, readText } from './http/input.ts';
import { jsonResponse, problemResponse, refusalOf } from './http/respond.ts';
import { refuseAccess, type Host, type Route } from './http/route.ts';
import { insightRoutes } from './insights/routes.ts';
import { policyRoutes } from './policies/routes.ts';
import { refuse, Refused, unlessRefused } from './refused.ts';
import { runHistoryRoutes } from './runs/history-routes.ts';
import { runRoutes } from './runs/routes.ts';
import { sessionRoutes } from './sessions/routes.ts';
import { tenantRoutes } from './tenants/routes.ts';
import { toolRoutes } from './tools/routes.ts';

const ROUTES = [
  ...approvalRoutes,
  ...runRoutes,
  ...runHistoryRoutes,
  ...eventRoutes,
  ...sessionRoutes,
  ...toolRoutes,
  ...agentRoutes,
  ...policyRoutes,
  ...grantRoutes,
  ...auditRoutes,
  ...insightRoutes,
  ...tenantRoutes,
];

/** A body that takes longer than this to arrive may have outlasted its sender's access. */
const SLOW_BODY_MS = 100;

const paramsSchema = z.record(z.string(), nameField);

/** The whole HTTP API. Both hosts serve this and add no rule to it. */
export function createApp(backend: Backend, host: Host, app = new Hono()): Hono {
  const routes = [...ROUTES, ...(host.routes ?? [])];

  async function admit(route: Route, context: Context): Promise<Principal> {
    const principal = await host.authenticate(context);
    const tenantId = context.req.header('X-Tenant-Id');
    if (tenantId && tenantId !== principal.tenant_id)
      refuse('FORBIDDEN', 'X-Tenant-Id names a tenant that is not yours.');
    unlessRefused(refuseAccess(principal.role, route.access));
    return principal;
  }

  for (const route of routes) {
    // A mistyped `dry_run` must not turn a check into a change.
    const querySchema = route.method === 'get' ? route.query : route.query?.strict();

    app.on(route.method, route.path, async (context) => {
      const principal = await admit(route, context);
      if (route.method === 'get') await backend.settle();
      const stillEntitled = () =>
        admit(route, context).then(
          ({ role }) => role === principal.role,
          (error: unknown) => (error instanceof Refused ? false : Promise.reject(error)),
        );
      const admittedAt = performance.now();
      const text = route.method === 'get' ? '' : await readText(context);
      if (performance.now() - admittedAt > SLOW_BODY_MS && !(await stillEntitled()))
        refuse('UNAUTHENTICATED', 'Your access ended while the request was arriving.');
      const answer = await route.handle({
        backend,
        host,
        principal,
        context,
        params: checked(paramsSchema, context.req.param()),
        query: querySchema && checked(querySchema, context.req.query()),
        body: route.body && checked(route.body, parseBody(text)),
        text,
        stillEntitled,
      });
      return answer instanceof Response ? answer : jsonResponse(answer, route.status ?? 200, backend.now());
    });
  }

  let openApi: Promise<object> | undefined;
  app.get('/v1/openapi.json', async () => {
    openApi ??= import('./http/openapi.ts').then(({ openApiDocument }) => openApiDocument(routes));
    return jsonResponse(await openApi, 200, backend.now());
  });

  app.notFound(({ req }) =>
    problemResponse(new Refusal('NOT_FOUND', `There is no ${req.method} ${req.path}.`), backend.now()),
  );
  app.onError((error) => problemResponse(refusalOf(error, backend), backend.now()));
  return app;
}
