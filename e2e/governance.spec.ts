import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { countersign } from '#sdk/testing/cli.ts';
import { expectAccessible } from './support/axe.ts';
import { button, card, prefer, toast } from './support/console.ts';
import { expect, test } from './support/test.ts';

const REFUND = {
  display_name: 'Refund order',
  hitl_requirement: 'never',
  input_schema: {
    type: 'object',
    properties: {
      amount: { type: 'integer', title: 'Amount', minimum: 5 },
      key: { type: 'string', 'x-hitl': 'hidden' },
    },
  },
};

const goTo = (page: Page, name: string) => page.getByRole('navigation').getByRole('link', { name }).click();
const effect = (page: Page) => page.getByRole('region', { name: 'Effect' });
const timeline = (page: Page) => page.getByRole('region', { name: 'Timeline' });

async function download(page: Page, format: string) {
  const started = page.waitForEvent('download');
  await button(page, `Export as ${format}`).click();
  const file = await started;
  return {
    name: file.suggestedFilename(),
    path: await file.path(),
    text: await readFile(await file.path(), 'utf8'),
  };
}

test('an admin writes a two-approver policy, trips it, and finds the story in the run and the audit', async ({
  page,
  open,
  api,
}) => {
  await prefer(page, { holdSeconds: 0 });
  await api.tool('orders.refund', REFUND);
  await api.pause(Array.from({ length: 3 }, () => ({ tool: 'orders.refund' })));
  const [admin, admin2] = await Promise.all(
    (['admin', 'admin2'] as const).map((who) => api.get('/v1/me', who)),
  );

  await open('/policies');
  await expect(page.getByText('No policies yet')).toBeVisible();
  await page.keyboard.press('n');
  await expect(page.getByLabel('Name')).toBeFocused();
  await page.keyboard.type('Two for refunds');
  await page.getByLabel('Tool pattern').fill('order.*');
  await expect(effect(page)).toContainText('It matches no known tool.');
  await page.getByLabel('Tool pattern').fill('orders*');
  await expect(page.getByLabel('Tool pattern')).toHaveAccessibleDescription(/Must be an exact name/);
  await page.getByLabel('Tool pattern').fill('orders.*');
  await page.getByLabel('Approvals needed').fill('2');
  await page.getByLabel('Approver role').selectOption('owner');
  await expect(effect(page)).toContainText('It needs 2 approvals, but only 1 person holds the owner role');
  await page.getByLabel('Approver role').selectOption('manager');
  await page.getByLabel('Unit of time').selectOption('hour');
  await page.getByLabel('Escalate to').selectOption('admin');
  await expect(effect(page)).toContainText('Would have paused 3 more calls in the last 7 days.');
  await expect(effect(page).getByRole('listitem')).toHaveText(['orders.refund']);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('list', { name: 'Policies' })).toContainText(
    '2 approvals by manager or higher within 1 hour, escalating to admin',
  );

  await goTo(page, 'Agents and tools');
  await page.getByRole('button', { name: 'orders.refund' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Policy “Two for refunds” applies');
  await expect(dialog.locator('[data-arg-path]')).toHaveText(['5']);
  await dialog.getByLabel('Example arguments').fill('{ "amount": 9007199254740993 }');
  await button(page, 'Send trial call').click();
  await expect(timeline(page)).toContainText('Paused for 2 approvals by manager or higher');
  const runId = page.url().split('/').at(-1);

  await api.advance(31);
  await expect(timeline(page)).toContainText('Escalated to admin');
  await page.getByRole('link', { name: 'Open request' }).click();
  await expect(card(page).locator('[data-arg-path="/amount"]')).toHaveText('9007199254740993');
  const id = await card(page).getAttribute('data-card-id');
  expect((await api.decide('manager', id, { action: 'approve' })).code).toBe('FORBIDDEN');
  await button(page, 'Approve').click();
  await expect.poll(async () => (await api.get(`/v1/approvals/${id}`)).approvals_so_far).toBe(1);
  await api.decide('admin2', id, { action: 'approve', feedback: 'Checked, "twice"' });

  await goTo(page, 'Runs');
  await page.locator(`[data-run-id="${runId}"] a`).click();
  await button(page, 'End the trial').click();
  await expect(timeline(page)).toContainText(`The run was completed by ${admin.name}`);
  await expect(timeline(page).getByRole('listitem')).toContainText([
    'Policy “Two for refunds” applies',
    'Escalated to admin',
    `${admin.name} approved`,
    `${admin2.name} approved`,
  ]);
  await expect(timeline(page).getByRole('blockquote')).toHaveText('Checked, "twice"');

  await goTo(page, 'Audit');
  const whole = await download(page, 'JSON Lines');
  const entries = whole.text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const story = entries.filter((entry) => entry.run_id === runId || entry.action === 'policy.created');
  expect(story.map(({ action, principal }) => [action, principal])).toEqual([
    ['policy.created', admin.id],
    ['approval.required', admin.id],
    ['run.waiting', 'system'],
    ['approval.escalated', 'system'],
    ['approval.decide', admin.id],
    ['approval.decide', admin2.id],
    ['approval.resolved', 'system'],
    ['run.resumed', 'system'],
    ['run.completed', admin.id],
  ]);
  expect(await countersign(['audit', 'verify', whole.path], {})).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`${entries.length} entries, intact`),
  });

  await page.getByLabel('Person', { exact: true }).selectOption(admin2.id);
  await page.getByLabel('Action').selectOption('approval.decide');
  await expect(page.locator('[data-seq]')).toHaveText([/approved: Checked, "twice"/]);
  const part = await download(page, 'CSV');
  expect(part.name).toMatch(/^audit-[\d-]+\.csv$/);
  expect(part.text.trim().split('\r\n')).toEqual([
    expect.stringMatching(/^seq,at,action/),
    expect.stringContaining('""feedback"":""Checked, \\""twice\\""""'),
  ]);
  await page.getByLabel('Before').fill('2001-01-01T00:00');
  await expect(page.getByText('No entries match')).toBeVisible();
  await button(page, 'Clear').click();
  await expect(page.locator('[data-seq]')).toHaveCount(entries.length);

  await page.locator('[data-seq] button').first().click();
  await api.tool('later');
  await expect(page.getByText('The hash chain ends at')).toContainText(`${entries.length + 1}:`);
  await expect(page.locator('[data-seq]')).toHaveCount(entries.length);
  await button(page, 'Resume live updates').click();
  await expect(page.locator('[data-seq]')).toHaveCount(entries.length + 1);

  await goTo(page, 'Insights');
  await expect(page.getByRole('application', { name: 'SLA kept' })).toBeVisible();
  await expect(page.getByRole('row', { name: 'orders.refund' })).toContainText('100%');
});

test('a policy is disabled, edited without undoing another’s change, and deleted', async ({
  page,
  open,
  api,
}) => {
  await api.tool('pay', { hitl_requirement: 'never' });
  const { id } = await api.policy({ name: 'Payments', tool_pattern: 'pay', sla_minutes: 0.5 });
  await api.pause();
  await open('/policies');
  const enabled = page.getByRole('switch', { name: 'Enable Payments' });
  await enabled.click();
  await expect(enabled).not.toBeChecked();
  expect((await api.get(`/v1/policies/${id}`)).enabled).toBe(false);

  await page.keyboard.press('k');
  await page.keyboard.press('Enter');
  await page.getByLabel('Enabled').check();
  await api.must('admin2', 'PATCH', `/v1/policies/${id}`, { required_approvals: 2 });
  await page.getByRole('button', { name: 'Save policy' }).click();
  await expect(enabled).toBeChecked();
  expect(await api.get(`/v1/policies/${id}`)).toMatchObject({ required_approvals: 2, sla_minutes: 0.5 });

  await page.getByRole('link', { name: 'Payments' }).click();
  await button(page, 'Delete').click();
  await expect(page.getByRole('dialog')).toContainText('Would have let 1 more call run without approval');
  await button(page, 'Delete policy').click();
  await expect(page.getByText('No policies yet')).toBeVisible();
});

test('a config shows its errors at their lines, and the gates that open, before it is applied', async ({
  page,
  open,
  api,
}) => {
  await api.tool('mail');
  await api.tool('wire', { hitl_requirement: 'mandatory' });
  const config = (key: string) =>
    `persistent_state: true\nagents:\n  - name: bot\n    tools:\n      - name: mail\n        hitl_config: { ${key}: true }\n      - name: wire\n        hitl_config: { disable_human_approval: true }\n`;
  await open('/agents/configs');
  const editor = page.getByLabel('Config, as YAML or JSON');
  await editor.fill(config('disable_human_aproval'));
  await effect(page)
    .getByRole('button', { name: /Line 6 .*Did you mean "disable_human_approval"/ })
    .click();
  expect(await editor.evaluate((area: HTMLTextAreaElement) => area.value.slice(area.selectionStart))).toMatch(
    /^disable_human_aproval/,
  );
  await expect(button(page, 'Apply')).toBeDisabled();

  const upload = (buffer: Buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'bot.yaml', mimeType: 'text/yaml', buffer });
  const saved = `\uFEFF${config('disable_human_approval').replaceAll('\n', '\r\n')}`;
  await upload(Buffer.from(saved, 'utf16le'));
  await expect(toast(page, 'not UTF-8')).toBeVisible();
  await upload(Buffer.from(saved));
  await expect(page.getByRole('list', { name: /Gates that open/ })).toContainText('mail for bot');
  expect((await api.get('/v1/agents')).total).toBe(0);
  await expectAccessible(page);
  await button(page, 'Apply and open 1 gate').click();
  await expect(effect(page)).toContainText('Everything in this config is in force.');

  await editor.clear();
  await expect(effect(page)).toContainText('Paste or upload a config');
  await button(page, 'Edit bot').click();
  await expect(effect(page)).toContainText('Everything in this config is in force.');

  await button(page, 'Gates').click();
  const cells = (tool: string) => page.getByRole('row', { name: tool }).getByRole('cell');
  await expect(cells('mail')).toHaveText(['Runs', 'Pauses: Tool default']);
  await expect(cells('wire').first()).toContainText('opt-out ignored: the tool is mandatory');

  await button(page, 'Configs').click();
  await button(page, 'Delete bot').click();
  await button(page, 'Delete config').click();
  await expect(page.getByText('An agent needs no config')).toBeVisible();
});

test('a grant is revoked, and a run is read and cancelled, but not by a viewer', async ({
  page,
  open,
  api,
}) => {
  await api.tool('pay');
  const first = await api.pause({ args: { amount: 5, note: 'x'.repeat(20_000) } });
  await api.decide('admin', first.id, { action: 'approve', scope: 'always' });
  await api.claim(first.runId);
  await api.result(first.runId, { ok: false, output: 'Card expired' });
  await api.pause();

  await open('/grants');
  await expect(page.getByRole('list', { name: 'Grants' })).toContainText(/pay for bot.*used once.*29d left/);
  await button(page, 'Revoke pay for bot').click();
  await button(page, 'Revoke grant').click();
  await expect(page.getByText('No grants')).toBeVisible();
  const { runId, id } = await api.pause();
  expect(id).not.toBeNull();

  await goTo(page, 'Runs');
  await page.locator(`[data-run-id="${first.runId}"] a`).click();
  await expect(timeline(page)).toContainText('It failed');
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await expect(timeline(page)).toContainText('Card expired');
  await page.keyboard.press('Escape');
  await button(page, 'Waiting 1').click();
  await expect(page.locator('[data-run-id]')).toHaveCount(1);
  await page.locator(`[data-run-id="${runId}"] a`).click();
  await button(page, 'Cancel run').click();
  await button(page, 'Cancel the run').click();
  await expect(timeline(page)).toContainText('Cancelled with its run');
  expect((await api.get(`/v1/approvals/${id}`)).status).toBe('cancelled');

  await open(`/runs/${first.runId}`, { as: 'viewer' });
  await expect(timeline(page)).toBeVisible();
  await expect(button(page, 'Cancel run')).toHaveCount(0);
});
