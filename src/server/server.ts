import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { createApp } from '#api/app.ts';
import type { Host } from '#api/http/route.ts';
import { createAuthenticator } from './access/authenticate.ts';
import { offerSetUp } from './access/invitations.ts';
import { keyRoutes } from './access/key-routes.ts';
import { memberRoutes } from './access/member-routes.ts';
import { membersOf } from './access/members.ts';
import { deliveryRoutes } from './delivery/delivery-routes.ts';
import { dispatch } from './delivery/dispatcher.ts';
import { webhookRoutes } from './delivery/webhook-routes.ts';
import { addEmailChannels } from './delivery/webhooks.ts';
import { startHousekeeping } from './housekeeping.ts';
import { compressedLists } from './http/compression.ts';
import { drain, listen, type Address } from './http/listen.ts';
import { observe, operationRoutes } from './http/operations.ts';
import { builtPages, servePages } from './http/pages.ts';
import { serveSockets } from './http/sockets.ts';
import { createLog } from './log.ts';
import { createMetrics } from './metrics.ts';
import type { Settings } from './settings.ts';
import { signInRoutes } from './sign-in/routes.ts';
import { storedSecret } from './sign-in/secret.ts';
import type { Site } from './site.ts';
import { openStorage, type Location } from './storage.ts';

function hostOf(site: Site): Host {
  return {
    kind: 'server',
    authenticate: createAuthenticator(site),
    members: (tenantId) => membersOf(site.backend, tenantId).select(['id', 'name', 'role']).execute(),
    routes: [...keyRoutes, ...memberRoutes(site), ...webhookRoutes(site), ...deliveryRoutes],
  };
}

function createSiteApp(site: Site, host: Host): Hono {
  return createApp(site.backend, host, new Hono().use(observe(site)).route('/', compressedLists(site)))
    .route('/auth', signInRoutes(site, host))
    .route('/', operationRoutes(site))
    .get('*', servePages(builtPages('console')));
}

/** The Node host: the API and the console on one port, and the deliveries in the background. */
export async function startServer(
  address: Address,
  location: Location,
  settings: Settings,
  { now = Date.now, log = createLog(settings.LOG_LEVEL) } = {},
) {
  const storage = await openStorage(location, { now, onError: (err) => log.error({ err }, 'fault') });
  const { backend } = storage;
  try {
    const secret = settings.SECRET ?? (await storedSecret(backend));
    const setUpPath = await offerSetUp(backend);
    if (settings.SMTP_URL) await addEmailChannels(backend, 'now');

    const { server, url } = await listen(address);
    const site = {
      backend,
      settings,
      secret,
      log,
      url: settings.PUBLIC_URL ?? url,
      metrics: createMetrics(backend),
    };
    const host = hostOf(site);
    const app = createSiteApp(site, host);
    server.on('request', getRequestListener(app.fetch));
    serveSockets(server, app);
    const dispatching = dispatch(site);
    const stopHousekeeping = startHousekeeping(backend);
    log.info({ url, store: backend.dialect }, 'started');

    return {
      url,
      site,
      setUpLink: setUpPath && site.url + setUpPath,
      async close() {
        stopHousekeeping();
        // Streams end and waiting agents get their answer now, so that they move to another node.
        backend.changes.close();
        await Promise.all([drain(server), dispatching]);
        await storage.close();
        log.info('stopped');
      },
    };
  } catch (error) {
    await storage.close();
    throw error;
  }
}
