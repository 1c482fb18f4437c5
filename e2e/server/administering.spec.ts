import { Webhook } from 'standardwebhooks';
import { startReceiver } from '#server/testing/receiver.ts';
import { PASSWORD } from '#server/testing/site.ts';
import { expectAccessible } from '../support/axe.ts';
import { button } from '../support/console.ts';
import { expect, test } from '../support/test.ts';

const listed = (page, list: string) => page.getByRole('list', { name: list }).getByRole('listitem');

async function takeSecret(page): Promise<string> {
  const secret = await page.locator('[data-secret]').innerText();
  await button(page, 'Done').click();
  return secret;
}

test('an admin invites, demotes and removes someone, whose open console follows', async ({
  open,
  context,
}) => {
  const page = await open('/members');
  await expect(listed(page, 'Members')).toHaveCount(6);
  await expect(button(page, 'Remove Olga Duarte')).toBeHidden();
  await button(page, 'Invite').click();
  await page.getByLabel('Email').fill('noor@example.com');
  await expect(page.getByRole('option')).toHaveText(['Viewer', 'Reviewer', 'Manager', 'Admin']);
  await page.getByLabel('Role', { exact: true }).selectOption('admin');
  await button(page, 'Create link').click();
  const link = await takeSecret(page);
  await expect(listed(page, 'Invitations')).toContainText('noor@example.com');
  await expectAccessible(page);

  // The link names the server by its address, where the admin's cookie does not go.
  const noor = await context.newPage();
  await noor.goto(link);
  await noor.getByLabel('Your name').fill('Noor');
  await noor.getByLabel('Password').fill(PASSWORD);
  await button(noor, 'Join').click();
  await noor.getByRole('link', { name: 'Members' }).click();
  await expect(listed(page, 'Invitations')).toHaveCount(0);

  await button(page, 'Change role of Noor').click();
  await page.getByLabel('Role', { exact: true }).selectOption('viewer');
  await button(page, 'Change role').click();
  await expect(noor.getByText('You cannot open this')).toBeVisible();
  await button(page, 'Remove Noor').click();
  await button(page, 'Remove member').click();
  await expect(button(noor, 'Sign in')).toBeVisible();
  await expect(listed(page, 'Members')).toHaveCount(6);
});

test('a key is shown once, works, and stops when it is revoked', async ({ open, api }) => {
  const page = await open('/keys');
  await button(page, 'New key').click();
  await page.getByLabel('Name').fill('Support <b>bot</b>');
  await page.keyboard.press('Enter');
  await button(page, 'Copy the key').click();
  await expect(button(page, 'Copied')).toBeVisible();
  await expectAccessible(page);
  const key = await takeSecret(page);
  const whoIs = () => api.send('agent', 'GET', '/v1/me', undefined, { Authorization: `Bearer ${key}` });
  expect((await whoIs()).body).toMatchObject({ name: 'Support <b>bot</b>', role: 'agent' });
  expect(await page.content()).not.toContain(key);

  await button(page, 'Revoke Support <b>bot</b>').click();
  await button(page, 'Revoke key').click();
  await expect(listed(page, 'API keys')).toHaveCount(1);
  expect((await whoIs()).status).toBe(401);
});

test('a webhook is added, fails in view, is replayed, paused, edited and deleted', async ({ open, api }) => {
  const receiver = await startReceiver();
  await using _closing = { [Symbol.asyncDispose]: async () => receiver.close() };
  receiver.answer = (response) => response.writeHead(500).end();
  const page = await open('/webhooks');
  await button(page, 'New webhook').click();
  await page.getByLabel('URL').fill('ftp://127.0.0.1');
  await button(page, 'Add webhook').click();
  await expect(page.getByLabel('URL')).toHaveAccessibleDescription(/begins with https/);
  await expectAccessible(page);
  await page.getByLabel('URL').fill(receiver.url);
  await page.getByLabel('Name').fill('Billing');
  await button(page, 'Add webhook').click();
  const secret = await takeSecret(page);

  const { id } = await api.pause();
  await expect(listed(page, 'Webhooks')).toContainText('Failing');
  await page.getByRole('link', { name: 'Billing' }).click();
  await expect(listed(page, 'Deliveries')).toContainText(/approval.requested.*Pending.*HTTP 500/);
  await expectAccessible(page);
  receiver.answer = (response) => response.end();
  await button(page, 'Replay approval.requested').click();
  await expect(listed(page, 'Deliveries')).toContainText('Delivered');
  const { text, headers } = receiver.received.at(-1);
  expect(new Webhook(secret).verify(text, headers)).toMatchObject({ data: { approval_id: id } });

  await button(page, 'Pause').click();
  await button(page, 'Send a test').click();
  await button(page, 'Resume').click();
  await expect(listed(page, 'Deliveries').first()).toContainText(/webhook.tested.*Delivered/);
  await button(page, 'Edit').click();
  await page.getByLabel('reviewer').uncheck();
  await button(page, 'Save').click();
  await expect(page.getByText('for manager, admin, owner')).toBeVisible();
  await button(page, 'Delete').click();
  await button(page, 'Delete webhook').click();
  await expect(page.getByText('No webhooks')).toBeVisible();
});
