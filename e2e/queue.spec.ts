import { button, card, cutOff, expectTotal, holdBack, prefer, row, toast } from './support/console.ts';
import { expect, test } from './support/test.ts';

const calls = (count: number, make = (at: number): object => ({ args: { n: at } })) =>
  Array.from({ length: count }, (_, at) => make(at));
const statusesOf = async (api, runId) =>
  (await api.get(`/v1/runs/${runId}`)).calls.map(({ status }) => status);

test('clears 200 mixed requests by keyboard alone', async ({ api, open }) => {
  await api.tool('mail', { risk: 'low' });
  await api.tool('drop', { risk: 'critical' });
  await api.tool('pay', { input_schema: { type: 'object', properties: { n: { type: 'integer' } } } });
  const plan = (at: number) =>
    ({ 7: 'decline', 19: 'respond', 28: 'edit', 33: 'critical' })[at % 40] ?? 'approve';
  const toolOf = (at: number) => (plan(at) === 'critical' ? 'drop' : at % 2 ? 'mail' : 'pay');
  const { ids, runId } = await api.pause(calls(200, (at) => ({ tool: toolOf(at), args: { n: at } })));
  const page = await open('/');
  const { keyboard } = page;

  for (const [at, id] of ids.entries()) {
    await page.waitForFunction((wanted) => document.querySelector(`[data-card-id="${wanted}"]`), id);
    const how = plan(at);
    await keyboard.press({ decline: 'd', respond: 'r', edit: 'e' }[how] ?? 'a');
    if (how === 'critical') await keyboard.press('Enter');
    if (how === 'edit') {
      await expect(card(page).getByRole('textbox')).toBeFocused();
      await keyboard.press('Control+a');
    }
    if (how === 'approve' || how === 'critical') continue;
    await keyboard.type(`-${at}`);
    await keyboard.press('Control+Enter');
  }
  await expect(page.getByText('Nothing is waiting for you')).toBeVisible();
  await expect(page.locator('[data-toast=busy]')).toBeHidden();
  await api.advance(1);

  const ended = (at: number) => ({ decline: 'rejected', respond: 'responded' })[plan(at)] ?? 'approved';
  expect(await statusesOf(api, runId)).toEqual(ids.map((_, at) => ended(at)));
  expect((await api.claim(runId, 'c68')).body.args).toEqual({ n: -68 });
  expect((await api.get(`/v1/runs/${runId}`)).calls[47].feedback).toBe('-47');
});

test('clears 200 alike requests in four inputs, sparing the odd one', async ({ api, open }) => {
  const refund = (at: number) => ({
    args: { order: `ord_${at}`, currency: 'EUR', amount: at === 137 ? 2500 : 45 + (at % 11) },
  });
  const { ids, runId } = await api.pause(calls(200, refund));
  const page = await open('/');
  await expectTotal(page, 200);

  await page.keyboard.press('g');
  await expect(page.locator('[data-odd]')).toHaveAttribute('data-approval-id', ids[137]);
  await expect(page.locator('[data-odd]')).toContainText('50× the median');
  await expect(page.getByRole('columnheader', { name: 'currency' })).toBeHidden();
  const late = await api.pause({ args: { order: 'late', currency: 'EUR', amount: 50 } });
  await page.keyboard.press('x');
  await page.keyboard.press('a');
  await page.keyboard.press('Enter');

  await expect(toast(page, 'Approved 199 requests.')).toBeVisible();
  await api.advance(1);
  expect(await statusesOf(api, runId)).toEqual(ids.map((_, at) => (at === 137 ? 'pending' : 'approved')));
  await expect(row(page, late.id).getByRole('checkbox')).not.toBeChecked();
});

test('undoes a decision and a bulk, and loses nothing with the tab', async ({ api, open, page, context }) => {
  await prefer(page, { holdSeconds: 30 });
  const { ids, runId } = await api.pause(calls(200));
  const more = await api.pause(calls(50));
  await open('/');
  await expect(card(page, ids[0])).toBeVisible();

  // Undo comes before the backend has even answered.
  const release = await holdBack(page, /\/decision$/);
  await page.keyboard.press('d');
  await page.keyboard.type('Too much');
  await page.keyboard.press('Control+Enter');
  await expect(card(page, ids[1])).toBeVisible();
  await expect(toast(page, 'Declined')).toBeHidden();
  await page.keyboard.press('u');
  await release();
  await card(page, ids[0]).getByRole('button', { name: 'Decline' }).click();
  await expect(page.getByLabel('Reason (optional)')).toHaveValue('Too much');
  await page.keyboard.press('Escape');

  await expectTotal(page, 250);
  await page.keyboard.press('Shift+X');
  await button(page, 'Approve 250').click();
  const late = await api.pause();
  await button(page, 'Confirm approval').click();
  await expect(toast(page, 'Approved 250 requests.')).toBeVisible();
  await expect(card(page, late.id)).toBeVisible();
  await page.keyboard.press('u');
  await expectTotal(page, 251);

  await expect(button(page, 'Approve')).toBeEnabled();
  await page.keyboard.press('a');
  await expect(toast(page, 'Approved “pay”.')).toBeVisible();
  await open('/', { page: await context.newPage() });
  await page.close();
  await api.advance(1);
  expect(await statusesOf(api, late.runId)).toEqual(['approved']);
  expect(new Set([...(await statusesOf(api, runId)), ...(await statusesOf(api, more.runId))])).toEqual(
    new Set(['pending']),
  );
});

test('one press or click decides one request, and single keys can be turned off', async ({ api, open }) => {
  const { ids, runId } = await api.pause(calls(5));
  const page = await open('/');
  await expect(card(page, ids[0])).toBeVisible();
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('a');
  await page.keyboard.up('a');
  await card(page, ids[1]).getByRole('button', { name: 'Approve' }).dblclick();
  await expect(card(page, ids[2])).toBeVisible();

  await page.keyboard.press('?');
  await page.getByLabel('Use single-key shortcuts').uncheck();
  await page.keyboard.press('Escape');
  await page.keyboard.press('a');
  await page.keyboard.press('ArrowDown');
  await expect(card(page, ids[3])).toBeVisible();
  await page.keyboard.press('Control+k');
  await page.getByPlaceholder('Type a command').fill('approve');
  await page.keyboard.press('Enter');
  await expectTotal(page, 2);
  await expect(page.locator('[data-toast=busy]')).toBeHidden();
  await api.advance(1);
  expect(await statusesOf(api, runId)).toEqual(['approved', 'approved', 'pending', 'approved', 'pending']);
});

test('nothing that changes under the hands approves a request', async ({ api, open }) => {
  const { ids, runId } = await api.pause(calls(3));
  const page = await open('/');
  await expect(card(page, ids[0])).toBeVisible();

  await page.keyboard.press('d');
  await page.keyboard.type('No, ');
  await api.decide('owner', ids[0], { action: 'reject' });
  await expect(card(page, ids[0])).toContainText('Declined by');
  await page.keyboard.type('just ask');
  await expect(page.getByLabel('Reason (optional)')).toHaveValue('No, just ask');
  await page.keyboard.press('Escape');
  await page.keyboard.press('j');

  await api.decide('owner', ids[1], { action: 'edit', edited_args: { amount: 1 }, hold_seconds: 30 });
  await expect(card(page, ids[1])).toContainText('Changed from what the agent proposed');
  await api.must('owner', 'DELETE', `/v1/approvals/${ids[1]}/decision`);
  await expect(card(page, ids[1])).toContainText('The arguments changed while you had this open.');

  await page.keyboard.press('e');
  await page.keyboard.type('ja');
  await button(page, 'Approve as edited').dispatchEvent('click', { detail: 2 });
  await api.advance(1);
  expect(await statusesOf(api, runId)).toEqual(['rejected', 'pending', 'pending']);
  await expect(card(page, ids[1])).toBeVisible();
});

test('brings a failed decision back with its feedback, and catches up after being offline', async ({
  api,
  open,
}) => {
  const { ids } = await api.pause(calls(3));
  const page = await open('/');
  await expect(card(page, ids[0])).toBeVisible();

  let reconnect = await cutOff(page, /\/decision$/);
  await page.keyboard.press('d');
  await page.keyboard.type('Wrong account');
  await page.keyboard.press('Control+Enter');
  await expect(row(page, ids[0])).toContainText('Not sent');
  await expect(card(page, ids[1])).toBeVisible();
  await toast(page, 'may not have been recorded').getByRole('link', { name: 'View' }).click();
  await expect(page.getByLabel('Reason (optional)')).toHaveValue('Wrong account');
  await reconnect();
  await page.reload();
  await expect(page.getByLabel('Reason (optional)')).toHaveValue('Wrong account');
  await expect(page).toHaveTitle('(3) Countersign');

  reconnect = await cutOff(page, /\/v1\//);
  await page.evaluate(() => dispatchEvent(new Event('offline')));
  await expect(page.getByText('Offline.')).toBeVisible();
  const missed = await api.pause();
  await reconnect();
  await expect(row(page, missed.id)).toBeVisible();
  await expect(page.getByText('Offline.')).toBeHidden();
  await expect(page).toHaveTitle('(4) Countersign');

  await cutOff(page, /bulk-decision$/);
  await row(page, missed.id).getByRole('checkbox').click();
  await button(page, 'Approve 1').click();
  await button(page, 'Confirm approval').click();
  await expect(page.getByText('It may still have recorded your decision.')).toBeVisible();
});

test('a live change moves neither the open card nor its row', async ({ api, open }) => {
  await api.policy({ tool_pattern: 'urgent', sla_minutes: 30 });
  const { ids } = await api.pause(calls(200));
  const page = await open('/');
  await row(page, ids[3]).click();
  const before = await row(page, ids[3]).boundingBox();

  const urgent = await api.pause([{ tool: 'urgent' }, { tool: 'urgent' }]);
  await expectTotal(page, 202);
  expect(await row(page, ids[3]).boundingBox()).toEqual(before);
  await button(page, '2 new').click();
  await expect(row(page, urgent.id)).toBeInViewport();

  await api.decide('owner', ids[3], { action: 'reject', feedback: 'Not today' });
  await expect(card(page, ids[3])).toContainText('Not today');
  await page.keyboard.press('a');
  await page.keyboard.press('j');
  await expect(card(page, ids[4])).toBeVisible();
  await expect(page).toHaveURL(new RegExp(ids[4]));
  await expectTotal(page, 201);

  await page.keyboard.press('x');
  await page.locator('[data-row-list]').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await row(page, ids[198])
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] });
  await expect(page.getByText('195 selected')).toBeVisible();
  expect(await row(page).count()).toBeLessThan(30);
});

test('keeps the search, filters, sort and saved views in the URL', async ({ api, open }) => {
  await api.tool('mail', { risk: 'low' });
  const { ids } = await api.pause([
    { tool: 'mail', args: { to: 'kim@example.org' } },
    { tool: 'pay', args: { to: 'Kim Ltd' } },
    { tool: 'pay', args: { to: 'Lee Ltd' } },
  ]);
  const page = await open('/');
  await expectTotal(page, 3);
  await page.keyboard.press('/');
  await page.keyboard.type('kim');
  await expectTotal(page, 2);
  await expect(page.getByRole('searchbox')).toBeFocused();
  await page.getByLabel('Sort').selectOption('newest');
  await expect(card(page, ids[1])).toBeVisible();

  await button(page, 'Filter').click();
  await page.getByLabel('Risk', { exact: true }).selectOption('low');
  await page.getByLabel('Save this view as').fill('Mail to Kim');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: /^Inbox/ }).click();
  await expectTotal(page, 3);
  await page.reload();
  await page.getByRole('link', { name: 'Mail to Kim' }).click();
  await expect(page).toHaveURL('/?q=kim&sort=newest&risk=low');
  await expect(row(page)).toHaveAttribute('data-approval-id', ids[0]);
});

test('offers earlier reasons, and notifies the desktop only when asked', async ({ api, open, page }) => {
  await page.addInitScript(() => {
    document.hasFocus = () => false;
    const shown = (window['shown'] = [] as string[]);
    window['Notification'] = class {
      static requestPermission = async () => 'granted';
      constructor(title, { body }) {
        shown.push(`${title}: ${body}`);
      }
    } as any;
  });
  await open('/');
  await expect(button(page, 'Notifications')).toBeVisible();
  const earlier = await api.pause();
  await api.decide('owner', earlier.id, { action: 'reject', feedback: 'Needs a receipt' });

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByLabel('Desktop notifications').click();
  await expect(page.getByLabel('Desktop notifications')).toBeChecked();
  const { id } = await api.pause();
  await expect.poll(() => page.evaluate(() => window['shown'])).toEqual(['Approval needed: pay']);

  await page.getByRole('link', { name: /^Inbox/ }).click();
  await expect(card(page, id)).toContainText('1 declined');
  await page.keyboard.press('d');
  await button(page, 'Needs a receipt').click();
  await expect(page.getByLabel('Reason (optional)')).toHaveValue('Needs a receipt');
});
