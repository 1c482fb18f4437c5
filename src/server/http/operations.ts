import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import { jsonResponse } from '#api/http/respond.ts';
import { refuse } from '#api/refused.ts';
import { SECOND } from '#core/time.ts';
import { hashToken } from '../access/tokens.ts';
import type { Site } from '../site.ts';
import { isFromThisMachine } from './origin.ts';

/** Times and logs each request by its route's pattern, which holds nothing that the caller sent. */
export function observe({ log, metrics }: Site): MiddlewareHandler {
  return async (context, next) => {
    const start = performance.now();
    await next();
    const ms = performance.now() - start;
    const route = matchedRoutes(context).find(({ path }) => path !== '/*')?.path ?? '/*';
    const request = { method: context.req.method, route, status: context.res.status };
    metrics.requests.observe(request, ms / SECOND);
    log[request.status < 400 ? 'debug' : 'info']({ ...request, ms: Math.round(ms) }, 'request');
  };
}

function mayScrape(context: Context, site: Site): boolean {
  const { METRICS_TOKEN, PUBLIC_URL } = site.settings;
  if (METRICS_TOKEN)
    return hashToken(context.req.header('Authorization') ?? '') === hashToken(`Bearer ${METRICS_TOKEN}`);
  // Behind a proxy on this machine, everyone seems to be local.
  if (PUBLIC_URL || context.req.header('X-Forwarded-For') || context.req.header('Forwarded')) return false;
  return isFromThisMachine(context, site);
}

export function operationRoutes(site: Site): Hono {
  const { backend, metrics } = site;
  return new Hono()
    .get('/healthz', async () => {
      if (backend.changes.closed) refuse('UNAVAILABLE', 'The server is shutting down.');
      await backend.db.selectFrom('tenants').select('id').limit(1).execute();
      return jsonResponse({ status: 'ok' }, 200, backend.now());
    })
    .get('/metrics', async (context) => {
      if (!mayScrape(context, site))
        refuse(
          'UNAUTHENTICATED',
          'From elsewhere, metrics need "Authorization: Bearer <COUNTERSIGN_METRICS_TOKEN>".',
        );
      return context.body(await metrics.registry.metrics(), 200, {
        'Content-Type': metrics.registry.contentType,
      });
    });
}
