import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { createApp } from '#api/app.ts';
import type { Host } from '#api/http/route.ts';
import { createAuthenticator } from './access/authenticate.ts';
import { openStorage, type Location } from './storage.ts';

export interface ServerOptions extends Location {
  host: string;
  port: number;
}

export async function startServer(options: ServerOptions) {
  const storage = await openStorage(options);
  const { backend } = storage;
  const host: Host = { kind: 'server', authenticate: createAuthenticator(backend), members: async () => [] };
  const app = createApp(backend, host);

  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(options.port, options.host), 'listening');
  return {
    url: `http://${options.host}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      await storage.close();
      server.closeAllConnections();
    },
  };
}
