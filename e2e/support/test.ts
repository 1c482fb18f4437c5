import { test as base, type Page } from '@playwright/test';
import type { Persona } from '#mocks/host/personas.ts';
import { apiOf, type Api } from './api.ts';
import { embeddedHost } from './embedded-host.ts';
import type { Host, HostSetup } from './host.ts';

export { expect } from '@playwright/test';

/** By the name of the Playwright project. */
const HOSTS: Record<string, (setup: HostSetup) => Promise<Host>> = { embedded: embeddedHost };

interface Fixtures {
  /** Choose with `test.use({ tenant: 'demo' })`. Either way no scripted agent starts a new run. */
  tenant: HostSetup['tenant'];
  host: Host;
  api: Api;
  /** Opens the console in the test's `page` as admin, unless another page or person is given. */
  open: (path?: string, options?: { as?: Persona; page?: Page }) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  tenant: ['blank', { option: true }],
  host: [
    async ({ context, page, baseURL, tenant }, use, { project }) =>
      use(await HOSTS[project.name]({ context, page, baseURL, tenant })),
    { auto: true },
  ],
  api: ({ host }, use) => use(apiOf(host)),
  open: ({ host, page: own }, use) =>
    use(async (path = '/', { as = 'admin', page = own } = {}) => {
      await host.open(page, path, as);
      return page;
    }),
});
