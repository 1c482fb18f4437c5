import { button, card, expectTotal, holdBack, prefer, row, toast } from './support/console.ts';
import { expect, test } from './support/test.ts';

const REFUND = {
  display_name: 'Refund order',
  input_schema: {
    type: 'object',
    properties: {
      order: { type: 'string', readOnly: true },
      amount: { type: 'integer', title: 'Amount' },
      note: { type: 'string', 'x-hitl': 'advanced' },
      token: { type: 'string', 'x-hitl': 'hidden' },
    },
  },
};
const args = { order: 'ord_1', amount: 120, note: 'by phone', token: 'tok_9' };
const refund = { tool: 'refund', args, reasoning_summary: 'The parcel was damaged.' };

const outcomeOf = async (api, runId) => (await api.get(`/v1/runs/${runId}?wait=30`, 'agent')).calls[0];

test.beforeEach(async ({ api, page }) => {
  await prefer(page, { holdSeconds: 0 });
  await api.tool('refund', REFUND);
});

test('approves what the card shows, and follows the call to its result', async ({ api, open }) => {
  const { id, runId } = await api.pause(refund);
  const page = await open('/', { as: 'reviewer' });
  await expect(row(page, id)).toContainText('ord_1 · 120');
  await expect(card(page, id)).toContainText('The parcel was damaged.');
  await expect(page.locator('[data-arg-path="/amount"]')).toHaveText('120');
  await expect(page.getByText('by phone')).toBeHidden();
  await expect(card(page)).not.toContainText('tok_9');

  await button(page, 'Approve').click();
  await expect(card(page, id)).toContainText('Approved by');
  expect((await api.claim(runId)).body.args).toEqual(args);
  await api.result(runId, { ok: true, output: { refund: 're_77' } });
  await expect(card(page, id)).toContainText('re_77');
  await expect(card(page, id)).toContainText('The tool ran');

  await page.getByRole('link', { name: 'History' }).click();
  await expect(row(page, id)).toContainText('Approved');
  await page.reload();
  await expect(card(page, id)).toContainText('re_77');
});

test('edits, declines, responds and cancels', async ({ api, open }) => {
  const [edited, declined, answered] = [
    await api.pause(refund),
    await api.pause(refund),
    await api.pause(refund),
  ];
  const cancelled = await api.pause([refund, refund]);
  const page = await open('/');

  await button(page, 'Edit').click();
  await card(page).getByRole('textbox', { name: 'Amount' }).fill('80');
  await button(page, 'Approve as edited').click();
  await expect(card(page, declined.id)).toContainText('Likely duplicate');
  expect((await api.claim(edited.runId)).body.args).toEqual({ ...args, amount: 80 });

  await button(page, 'Decline').click();
  await page.getByLabel('Reason (optional)').fill('Refunded last week');
  await button(page, 'Decline').click();
  expect(await outcomeOf(api, declined.runId)).toMatchObject({
    status: 'rejected',
    feedback: 'Refunded last week',
  });
  expect((await api.claim(declined.runId)).code).toBe('NOT_CLAIMABLE');

  await card(page, answered.id).getByRole('button', { name: 'Respond' }).click();
  await button(page, 'Respond').click();
  await expect(page.getByText('Write a response first.')).toBeVisible();
  await page.getByLabel('Your response').fill('Offer a voucher');
  await button(page, 'Respond').click();
  expect(await outcomeOf(api, answered.runId)).toMatchObject({
    status: 'responded',
    feedback: 'Offer a voucher',
  });

  await expect(card(page, cancelled.id)).toContainText('In the same batch');
  await button(page, 'More actions').click();
  await page.getByRole('button', { name: 'Cancel the run…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel the run' }).click();
  await expect(page.getByText('Nothing is waiting for you')).toBeVisible();
  expect((await api.get(`/v1/runs/${cancelled.runId}?wait=30`)).status).toBe('cancelled');
});

test('approves for the session only where that is allowed', async ({ api, open }) => {
  await api.tool('wipe', { hitl_requirement: 'mandatory' });
  const granted = await api.pause(refund, { session_id: 'chat' });
  const mandatory = await api.pause({ tool: 'wipe' });
  const page = await open('/');

  await button(page, 'More actions').click();
  await page.getByRole('button', { name: 'Approve for the session' }).click();
  await outcomeOf(api, granted.runId);
  expect((await api.pause(refund, { session_id: 'chat' })).run.calls[0].status).toBe('allowed');

  await expect(card(page, mandatory.id)).toBeVisible();
  await page.keyboard.press('Shift+A');
  await expect(toast(page, 'each call needs its own approval')).toBeVisible();
  await button(page, 'More actions').click();
  await expect(page.getByRole('button', { name: 'Approve for the session' })).toBeDisabled();
  expect((await api.get(`/v1/approvals/${mandatory.id}`)).status).toBe('pending');
});

test('takes two people for a two-approver request, and shows the second what the first changed', async ({
  api,
  open,
}) => {
  await api.policy({ required_approvals: 2, approver_role: 'manager' });
  const { id, runId } = await api.pause(refund);

  const page = await open(`/approvals/${id}`, { as: 'reviewer' });
  await expect(card(page)).toContainText('This needs the manager role or higher; yours is reviewer.');
  await expect(button(page, 'Approve')).toBeDisabled();

  await open('/', { as: 'manager' });
  await button(page, 'Approve').click();
  await expect(card(page, id)).toContainText('1 of 2');
  await expect(card(page)).toContainText('It needs someone else.');
  expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');

  await api.decide('admin', id, { action: 'edit', edited_args: { ...args, amount: 60 }, revision: 1 });
  await expect(card(page)).toContainText('The arguments changed while you had this open.');
  await expect(card(page)).toContainText('Changed from what the agent proposed');
  await button(page, 'Approve').click();
  await outcomeOf(api, runId);
  expect((await api.claim(runId)).body.args).toEqual({ ...args, amount: 60 });
});

test('tells the slower of two tabs who did what', async ({ api, open, context }) => {
  const { id, runId } = await api.pause(refund);
  const slower = await open(`/approvals/${id}`);
  const quicker = await open(`/approvals/${id}`, { page: await context.newPage() });
  await expect(card(slower, id)).toBeVisible();

  const release = await holdBack(slower, /\/decision$/);
  await button(slower, 'Approve').click();
  await expect(toast(slower, 'Approving')).toBeVisible();
  await button(quicker, 'Decline').click();
  await button(quicker, 'Decline').click();
  await expect(card(quicker, id)).toContainText('Declined by');
  await release();

  await expect(toast(slower, /already declined by \w+/)).toHaveAttribute('data-toast', 'info');
  await expect(card(slower, id)).toContainText('Declined by');
  expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
});

test('escalates and then expires, live and after a reload', async ({ api, open }) => {
  await api.policy({ sla_minutes: 60, escalate_to_role: 'admin' });
  const { id, runId } = await api.pause(refund);
  const page = await open('/', { as: 'reviewer' });
  await expect(card(page, id)).toContainText(/5\dm left/);

  await api.advance(31);
  await expect(card(page, id)).toContainText('This needs the admin role');
  await expect(card(page, id)).toContainText(/2\dm left/);
  await expectTotal(page, 0);
  await page.getByRole('button', { name: 'Notifications, 1 new' }).click();
  await page.getByRole('link', { name: /Refund order Escalated/ }).click();
  await expect(button(page, 'Notifications')).toBeVisible();

  await api.advance(30);
  await expect(card(page, id)).toContainText('Nobody approved this in time');
  await page.reload();
  await expect(card(page, id)).toHaveAttribute('data-status', 'expired');
  await expect(button(page, 'Approve')).toBeHidden();
  expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
});

test('decides a selection, and leaves selected what has changed since', async ({ api, open }) => {
  await api.policy({ tool_pattern: 'wire', required_approvals: 2 });
  const { ids } = await api.pause([refund, refund, { tool: 'wire' }, refund]);
  const page = await open('/');
  await row(page, ids[0]).getByRole('checkbox').click();
  await row(page, ids[2])
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] });

  await api.decide('owner', ids[2], { action: 'edit', edited_args: { amount: 5000 } });
  await button(page, 'Approve 3').click();
  await button(page, 'Confirm approval').click();
  await expect(page.getByRole('alert')).toContainText('edited the arguments');
  await expect(page.getByText('1 selected')).toBeVisible();
  await expect(row(page, ids[2]).getByRole('checkbox')).toBeChecked();

  const statuses = await Promise.all(ids.map(async (id) => (await api.get(`/v1/approvals/${id}`)).status));
  expect(statuses).toEqual(['approved', 'approved', 'pending', 'pending']);
});
