import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { SECOND } from '#core/time.ts';

const GRACE_MS = 10 * SECOND;
const IDLE_CHECK_MS = 20;
const SOCKET_PATH = /^\/v1\/sessions\/[^/?]+\/ws(\?|$)/;

/** Any other request that asks for an upgrade, such as Java's for h2c, is served as plain HTTP. */
function isSocketHandshake({ url = '', headers }: IncomingMessage): boolean {
  return headers.upgrade?.toLowerCase() === 'websocket' && SOCKET_PATH.test(url);
}

export interface Address {
  host: string;
  port: number;
}

/** Takes the port. The caller adds its `request` listener in the same tick, so that none is missed. */
export async function listen({ host, port }: Address): Promise<{ server: Server; url: string }> {
  const server = createServer({
    // Longer than a load balancer keeps an idle connection, so that it is the one to close it.
    keepAliveTimeout: 75 * SECOND,
    requestTimeout: 60 * SECOND,
    // Finds the readers of streams who have vanished without a word.
    keepAlive: true,
    keepAliveInitialDelay: 60 * SECOND,
    shouldUpgradeCallback: isSocketHandshake,
  });
  // After a restart every waiting agent connects at once.
  await once(server.listen({ host, port, backlog: 8192 }), 'listening').catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === 'EADDRINUSE'
        ? new Error(`Port ${port} is in use. Choose another with --port.`)
        : error;
    },
  );
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  return { server, url: `http://${name}:${(server.address() as AddressInfo).port}` };
}

/** Takes no more connections, and gives the requests under way some time to finish. */
export async function drain(server: Server): Promise<void> {
  const idle = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS);
  server.prependListener('request', (_request, response) => response.setHeader('Connection', 'close'));
  await once(server.close(), 'close', { signal: AbortSignal.timeout(GRACE_MS) }).catch(() =>
    server.closeAllConnections(),
  );
  clearInterval(idle);
}
