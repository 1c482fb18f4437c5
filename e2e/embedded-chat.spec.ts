import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/test.ts';

test.use({ tenant: 'demo' });

test('the chat shows the card inline, again after a reload, and decides over the socket', async ({
  open,
}) => {
  const page = await open('/chat');
  const [card, log] = [page.getByRole('article'), page.getByRole('log')];
  await page.getByRole('button', { name: 'Refund my last order' }).click();
  await expect(card).toContainText('Refund this order?');
  await page.reload();
  await expect(card).toContainText('Refund this order?');
  await expectAccessible(page);

  await card.getByRole('button', { name: /^Edit/ }).click();
  await card.getByLabel('Amount').fill('12.5');
  await card.getByRole('button', { name: 'Approve as edited' }).click();
  await expect(log).toContainText(/Done, as edited\..*12\.5/);
  await expect(page.getByRole('complementary', { name: /WebSocket/ }).locator('summary')).toContainText([
    'HitlRequired',
    'HitlResume',
    'HitlResolved',
  ]);
});

test.describe('with service workers blocked', () => {
  test.use({ serviceWorkers: 'block', tenant: 'blank' });

  test("a script's own socket reaches the backend", async ({ open }) => {
    const page = await open('/');
    await page.locator('html[data-backend=ready]').waitFor();
    const code = await page.evaluate(() => {
      const socket = new WebSocket(`ws://${location.host}/v1/sessions/one/ws`);
      const resume = { type: 'HitlResume', tool_call_id: 'a', decision: { action: 'approve' } };
      socket.onopen = () => socket.send(JSON.stringify(resume));
      return new Promise((resolve) => (socket.onmessage = ({ data }) => resolve(JSON.parse(data).code)));
    });
    expect(code).toBe('hitl_no_pending_pause');
  });
});
