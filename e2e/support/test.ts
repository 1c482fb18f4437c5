import { test as base, type Page } from '@playwright/test';
import type { Persona } from '#mocks/host/personas.ts';
import { apiOf, type Api } from './api.ts';
import { embeddedHost } from './embedded-host.ts';
import type { Host, HostSetup } from './host.ts';

export { expect } from '@playwright/test';

// Loaded only in its own project, as it brings the whole server with it.
const serverSide = () => import('./server-host.ts');

interface Fixtures {
  /** Choose with `test.use({ tenant: 'demo' })`. Either way no scripted agent starts a new run. */
  tenant: HostSetup['tenant'];
  server: HostSetup['server'];
  host: Host;
  api: Api;
  /** Opens the console in the test's `page` as admin, unless another page or person is given. */
  open: (path?: string, options?: { as?: Persona; page?: Page }) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  tenant: ['blank', { option: true }],
  async server({}, use, { project }) {
    const server = project.name === 'server' ? await (await serverSide()).startServer() : undefined;
    await use(server);
    await server?.close();
  },
  baseURL: ({ baseURL, server }, use) => use(server?.baseURL ?? baseURL),
  host: [
    async ({ context, page, baseURL, server, tenant }, use) => {
      const hostOf = server ? (await serverSide()).serverHost : embeddedHost;
      await use(await hostOf({ context, page, baseURL, server, tenant }));
    },
    { auto: true },
  ],
  api: ({ host }, use) => use(apiOf(host)),
  open: ({ host, page: own }, use) =>
    use(async (path = '/', { as = 'admin', page = own } = {}) => {
      await host.open(page, path, as);
      return page;
    }),
});
