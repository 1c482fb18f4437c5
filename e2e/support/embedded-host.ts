import type { Page } from '@playwright/test';
import { PERSONA_HEADER, type Persona } from '#mocks/host/personas.ts';
import { apiOf } from './api.ts';
import type { Host, HostSetup, RawAnswer, RawRequest } from './host.ts';

/** Calls the API from inside a tab, since that is where the embedded backend is. */
async function sendFrom(page: Page, as: Persona, request: RawRequest): Promise<RawAnswer> {
  await page.locator('html[data-backend=ready]').waitFor({ state: 'attached' });
  return page.evaluate(
    async ({ path, ...init }) => {
      const response = await fetch(path, init);
      const headers = Object.fromEntries(response.headers);
      return { status: response.status, headers, text: await response.text() };
    },
    { ...request, headers: { [PERSONA_HEADER]: as, ...request.headers } },
  );
}

/** The API as one particular tab has it. */
export const apiIn = (page: Page) =>
  apiOf({ send: (as, request) => sendFrom(page, as, request), advance: undefined });

/** Each browser context has its own storage, and so its own tenant. */
export async function embeddedHost({ context, page, tenant }: HostSetup): Promise<Host> {
  await context.addInitScript((blank) => {
    if (!location.protocol.startsWith('http')) return;
    if (!sessionStorage.getItem('countersign-demo-quiet'))
      sessionStorage.setItem('countersign-demo-quiet', '1');
    if (blank) sessionStorage.setItem('countersign-demo-pending', '0');
  }, tenant === 'blank');

  let opening: Promise<unknown> = Promise.resolve();
  async function anyTab(): Promise<Page> {
    const open = context.pages().find((tab) => tab.url().startsWith('http'));
    if (open) return open;
    const tab = page.isClosed() ? await context.newPage() : page;
    await tab.goto('/');
    return tab;
  }

  async function send(as: Persona, request: RawRequest): Promise<RawAnswer> {
    // One at a time, so that calls made together open one tab between them.
    const tab = opening.then(anyTab);
    opening = tab;
    return sendFrom(await tab, as, request);
  }

  return {
    send,
    async open(tab, path, as) {
      const url = new URL(path, 'http://localhost');
      if (tab.url().startsWith('http'))
        await tab.evaluate((name) => sessionStorage.setItem('countersign-demo-persona', name), as);
      else if (as !== 'admin') url.searchParams.set('persona', as);
      await tab.goto(url.pathname + url.search + url.hash);
    },
    async advance(advance_minutes) {
      const body = JSON.stringify({ advance_minutes });
      const { status, text } = await send('admin', {
        method: 'POST',
        path: '/v1/demo/clock',
        headers: {},
        body,
      });
      if (status !== 200) throw new Error(text);
    },
  };
}
