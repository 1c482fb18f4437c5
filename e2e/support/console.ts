import { expect, type Page } from '@playwright/test';

export const card = (page: Page, id?: string) =>
  page.locator(id ? `[data-card-id="${id}"]` : '[data-card-id]');
export const row = (page: Page, id?: string) =>
  page.locator(id ? `[data-approval-id="${id}"]` : '[data-approval-id]');
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const toast = (page: Page, text: string | RegExp) =>
  page.locator('[data-toast]').filter({ hasText: text });

/** Sets personal settings before any page loads. One that a test changes later stays changed. */
export async function prefer(page: Page, preferences: object) {
  await page.context().addInitScript((state) => {
    if (location.protocol.startsWith('http') && !localStorage.getItem('countersign-preferences'))
      localStorage.setItem('countersign-preferences', JSON.stringify({ state, version: 0 }));
  }, preferences);
}

export async function expectTotal(page: Page, total: number) {
  await expect(page.locator('[data-total]')).toHaveAttribute('data-total', String(total));
}

/** Makes the page's own requests to matching URLs fail, as without a connection, until the result is called. */
export function cutOff(page: Page, pattern: RegExp) {
  return divert(page, pattern, 'fail');
}

/** Keeps the page's own requests to matching URLs from leaving, until the result is called. */
export function holdBack(page: Page, pattern: RegExp) {
  return divert(page, pattern, 'wait');
}

// `page.route` would not see the requests that the embedded backend answers.
async function divert(page: Page, pattern: RegExp, how: 'fail' | 'wait') {
  const diversion = await page.evaluateHandle(
    ({ pattern, how }) => {
      const real = window.fetch;
      const { promise: over, resolve } = Promise.withResolvers<void>();
      window.fetch = async (input, init) => {
        const isTests = new Headers(init?.headers).has('X-Demo-Persona');
        if (!isTests && pattern.test(input as string)) {
          if (how === 'fail') throw new TypeError('Failed to fetch');
          await over;
        }
        return real(input, init);
      };
      return () => {
        window.fetch = real;
        resolve();
      };
    },
    { pattern, how },
  );
  return () => diversion.evaluate((end) => end());
}
