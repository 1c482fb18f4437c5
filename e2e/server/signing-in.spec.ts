import { test as base, type Page } from '@playwright/test';
import { clientOf } from '#server/testing/client.ts';
import { startIdentityProvider } from '#server/testing/identity-provider.ts';
import { addKeys } from '#server/testing/server.ts';
import { PASSWORD } from '#server/testing/site.ts';
import { expectAccessible } from '../support/axe.ts';
import { button, card, row } from '../support/console.ts';
import { startServer } from '../support/server-host.ts';
import { expect } from '../support/test.ts';

/** A new server that has nobody in it. */
const test = base.extend<{ start: (env?: object) => Promise<any> }>({
  async start({}, use) {
    await using cleanUp = new AsyncDisposableStack();
    await use(async (env) => {
      const server = cleanUp.adopt(await startServer(env), (own) => own.close());
      return { ...server, ...clientOf(server.url, await addKeys(server.site.backend)) };
    });
  },
});

async function signIn(page: Page, password: string) {
  await page.getByLabel('Email').fill('olga@example.com');
  await page.getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
}

test('the owner sets up on plain HTTP, changes password, signs out, and comes back by a link', async ({
  start,
  page,
}) => {
  const server = await start();
  const setUp = server.setUpLink.replace(server.url, server.baseURL);
  await page.goto(server.baseURL);
  await expect(page.getByText('This server has no owner yet')).toBeVisible();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);

  await page.goto(setUp);
  await page.getByLabel('Your name').fill('Olga');
  await signIn(page, 'short');
  await expect(page.getByLabel('Password')).toHaveAccessibleDescription(/needs at least 8/);
  await expectAccessible(page);
  await signIn(page, 'the first password');
  await expect(page.getByRole('link', { name: 'Make a key for your first agent' })).toBeVisible();
  const { id } = await server.pause();
  await expect(row(page, id)).toBeVisible();
  expect(await page.evaluate(() => document.cookie)).toBe('');

  await button(page, 'Account').click();
  await button(page, 'Change password…').click();
  await page.getByLabel('Current password').fill('the first password');
  await page.getByLabel('New password').fill(PASSWORD);
  await button(page, 'Change password').click();
  await expect(page.getByText('Your password is changed')).toBeVisible();
  await button(page, 'Account').click();
  await button(page, 'Sign out').click();
  await expect(button(page, 'Sign in')).toBeVisible();

  await page.goto(setUp);
  await expect(page.getByText('This link no longer works')).toBeVisible();
  await page.goto(`${server.baseURL}/approvals/${id}`);
  await signIn(page, 'the first password');
  await expect(page.getByRole('alert')).toHaveText('The email or the password is wrong.');
  await expectAccessible(page);
  await signIn(page, PASSWORD);
  await expect(page).toHaveURL(`${server.baseURL}/approvals/${id}`);

  await expect(card(page, id)).toBeVisible();
  await server.advance(8 * 24 * 60);
  await expect(button(page, 'Sign in')).toBeVisible();
  // Better Auth dates a new session by the real clock.
  await server.advance(-8 * 24 * 60);
  await page.goto(`${server.baseURL}/sign-in?next=//elsewhere.countersign.test`);
  await signIn(page, PASSWORD);
  await expect(page.getByRole('navigation', { name: 'Main' })).toBeVisible();
  expect(page.url()).toBe(`${server.baseURL}/`);
});

test('an invited person joins through the identity provider, which lets no stranger in', async ({
  start,
  page,
}) => {
  const provider = await startIdentityProvider();
  await using _closing = { [Symbol.asyncDispose]: async () => provider.close() };
  const server = await start(provider.env);
  provider.register(server.url);

  provider.person.email = 'stranger@example.com';
  await page.goto(server.url);
  await button(page, 'Continue with Example ID').click();
  await expect(page.getByRole('alert')).toContainText('not a member here');

  provider.person.email = 'ada@example.com';
  const { link } = await server.must('admin', 'POST', '/v1/invitations', {
    email: 'ada@example.com',
    role: 'manager',
  });
  await page.goto(link);
  await page.getByLabel('Your name').fill('Ada');
  await button(page, 'Join').click();
  await expect(page.getByText('manager · Countersign')).toBeVisible();
});
