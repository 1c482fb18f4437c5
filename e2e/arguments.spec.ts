import type { Locator, Page } from '@playwright/test';
import { HUMAN_TASK } from '#core/workflow.ts';
import { EXAMPLES, object, text } from './arguments/examples.ts';
import type { Api } from './support/api.ts';
import { expectAccessible } from './support/axe.ts';
import { button, card, prefer } from './support/console.ts';
import { expect, test } from './support/test.ts';

const value = (page: Page, pointer: string) => page.locator(`[data-arg-path="${pointer}"]`);
const field = (page: Page, pointer: string) => page.locator(`[data-field-path="${pointer}"]`);
const control = (page: Page, pointer: string) => field(page, pointer).getByRole('textbox');
const change = (page: Page, pointer: string) => page.locator(`[data-change-path="${pointer}"]`);
const showMore = (within: Locator) => within.getByRole('button', { name: /^Show (?!less)/ });

async function pause(api: Api, { schema, args }: { schema: object; args: object }) {
  await api.tool('work', { input_schema: schema });
  return api.pause({ tool: 'work', args });
}

async function claimed(api: Api, runId: string) {
  await api.get(`/v1/runs/${runId}?wait=30`);
  return (await api.claim(runId)).body.args;
}

async function edit(page: Page) {
  await button(page, 'Edit').click();
  await expect(button(page, 'Approve as edited')).toBeVisible();
}

test.beforeEach(({ page }) => prefer(page, { holdSeconds: 0 }));

test('lays out each kind of value, on a desktop and on a dark phone', async ({ api, open }) => {
  const { email, shell, sql, file, nested, table } = EXAMPLES;
  const all = Object.entries({ shell, sql, file, nested, table });
  const { id } = await pause(api, {
    schema: object({
      ...email.schema.properties,
      ...Object.fromEntries(all.map(([name, { schema }]) => [name, schema])),
    }),
    args: { ...email.args, ...Object.fromEntries(all.map(([name, { args }]) => [name, args])) },
  });
  const page = await open(`/approvals/${id}`);

  await expect(value(page, '/shell/command')).toContainText('$((2*3*4))');
  await expect(value(page, '/shell/command')).toContainText('"<b>done</b>" # U+202Egol.txt');
  await expect(value(page, '/table/lines').getByRole('row').nth(3)).toHaveText(
    '3C-7Printed handbooknot sent12',
  );
  await expect(card(page).getByRole('term').filter({ hasText: 'undeclared' }).first()).toContainText('bcc');
  await expect(card(page)).toContainText('not sent (tool default: "normal")');
  await expect(card(page)).toContainText('1 hidden, passed through unchanged');
  await expect(card(page)).not.toContainText('key-1');
  await expect(value(page, '/track_opens')).toBeHidden();
  await page.getByText('Advanced (1)').click();
  await expect(value(page, '/track_opens')).toBeVisible();
  await button(page, 'Descriptions').click();
  await expect(card(page)).toContainText('Who receives it');
  await expectAccessible(page);

  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: 'dark' });
  const outOfView = () =>
    page
      .locator('[data-arg-path]:not(table *), [data-field-path] :is(textarea, input, select, button)')
      .evaluateAll((all) => all.filter((one) => one.getBoundingClientRect().right > innerWidth).length);
  expect(await outOfView()).toBe(0);
  await edit(page);
  await expect(field(page, '/shell/command')).toContainText('# U+202Egol.txt');
  await control(page, '/body').pressSequentially('Oh. ');
  await expect(control(page, '/body')).toHaveValue(`Oh. ${email.args.body}`);
  await control(page, '/sql/params/1').fill('1,5');
  expect(await outOfView()).toBe(0);
  await expectAccessible(page);
});

test('copies and shows the exact JSON', async ({ api, open, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const { id } = await api.pause({
    args: String.raw`{"id":9007199254740993,"to":"a\u202eb","body":"a\r\nb"}`,
  });
  const page = await open(`/approvals/${id}`);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const json = '{\n  "id": 9007199254740993,\n  "to": "a\\u202eb",\n  "body": "a\\r\\nb"\n}';
  await button(page, 'Copy text').click();
  await expect.poll(clipboard).toBe('a\r\nb');
  await button(page, 'Copy as JSON').click();
  await expect.poll(clipboard).toBe(json);
  await button(page, 'Raw JSON').click();
  await expect(card(page)).toContainText(json);
});

test('shows the diff before sending, to the next approver and in history', async ({ api, open }) => {
  await api.policy({ required_approvals: 2 });
  const { id, runId } = await pause(api, EXAMPLES.email);
  const { args } = EXAMPLES.email;
  const body = args.body.replace('five', 'ten');
  const page = await open(`/approvals/${id}`);
  async function expectDiff() {
    await expect(change(page, '/body').locator('del, ins')).toHaveText(['five', 'ten']);
    await expect(change(page, '/bcc')).toContainText('removed');
    await expect(page.locator('[data-change-path]')).toHaveCount(2);
  }

  await edit(page);
  await expect(control(page, '/thread_id')).not.toBeEditable();
  await control(page, '/body').fill(body);
  await button(page, 'Remove bcc').click();
  await expectDiff();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(card(page, id)).toContainText('It needs 1 more approval');

  await open(`/approvals/${id}`, { as: 'admin2' });
  await expectDiff();
  await button(page, 'Approve').click();
  expect(await claimed(api, runId)).toEqual({ ...args, body, bcc: undefined });
  await open('/history', { as: 'viewer' });
  await expectDiff();
  await expectAccessible(page);
});

test('puts each error at its field, and has a JSON editor one key away', async ({ api, open }) => {
  const { id, runId } = await pause(api, EXAMPLES.email);
  const page = await open(`/approvals/${id}`);
  await edit(page);
  await expect(control(page, '/to/0')).toBeFocused();
  await page.keyboard.type(' and a');
  await expect(control(page, '/to/0')).toHaveValue('ada@example.com and a');
  await control(page, '/subject').focus();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(control(page, '/to/0')).toBeFocused();
  await expect(control(page, '/to/0')).toHaveAccessibleDescription('Must be an email address');
  await button(page, 'Discard changes').click();

  await page.keyboard.press('ControlOrMeta+j');
  const json = page.getByLabel('Arguments as JSON');
  await expect(json).toBeFocused();
  const proposed = await json.inputValue();
  await json.fill(proposed.replace('{', '{"bcc":1,'));
  await expect(card(page)).toContainText('The key "bcc" appears twice');
  await json.fill(proposed.replace('thr_77', 'thr_78'));
  await expect(card(page)).toContainText('Thread: A read-only value cannot be changed');
  await json.fill(proposed.replace('"idempotency_key": "key-1"', '"cost": 1.10'));
  await page.keyboard.press('ControlOrMeta+j');
  await expect(control(page, '/cost')).toHaveValue('1.10');
  await page.keyboard.press('ControlOrMeta+Enter');
  expect(await claimed(api, runId)).toEqual({ ...EXAMPLES.email.args, cost: JSON.rawJSON('1.10') });
});

test("puts the backend's error at its field, and keeps the edit", async ({ api, open }) => {
  const { id } = await pause(api, { schema: object({ amount: { maximum: 10 } }), args: { amount: 5 } });
  const page = await open(`/approvals/${id}`);
  // The editor would catch this itself, so the edit is changed on its way.
  await page.evaluate(() => {
    const { stringify } = JSON;
    JSON.stringify = (sent, ...rest) =>
      stringify(sent?.edited_args ? { ...sent, edited_args: { amount: 11 } } : sent, ...rest);
  });
  await edit(page);
  await control(page, '/amount').fill('6');
  await button(page, 'Approve as edited').click();
  await expect(control(page, '/amount')).toHaveAccessibleDescription('Must be at most 10');
  await expect(control(page, '/amount')).toHaveValue('6');
  await page.keyboard.press('Escape');
  await edit(page);
  await control(page, '/amount').fill('7');
  await expect(control(page, '/amount')).toHaveAttribute('aria-invalid', 'false');
});

test('a human task has its own form', async ({ api, open }) => {
  const input_schema = object(
    {
      expense: text({ title: 'Expense', readOnly: true }),
      team: { title: 'Team', enum: ['Product', 'People'] },
      share: { title: 'Share', type: 'number' },
      note: text({ default: 'none' }),
    },
    { required: ['team', 'share'] },
  );
  const { id, runId } = await api.pause({ tool: HUMAN_TASK, args: { expense: 'Workshop' }, input_schema });
  const page = await open(`/approvals/${id}`, { as: 'viewer' });
  await expect(card(page)).toContainText('bot asks for an answer');
  await expect(card(page)).not.toContainText('do not match');
  await open(`/approvals/${id}`);
  await button(page, 'Submit').click();
  await expect(page.getByLabel('Team')).toBeFocused();
  await expect(page.getByLabel('Team')).toHaveAccessibleDescription('Required');
  await expectAccessible(page);
  await page.getByLabel('Team').selectOption('People');
  await control(page, '/share').pressSequentially('0.50');
  await button(page, 'Submit').click();
  expect(await claimed(api, runId)).toEqual({
    expense: 'Workshop',
    team: 'People',
    share: JSON.rawJSON('0.50'),
  });
});

test('a 1 MiB text can be read to its end, and edited', async ({ api, open }) => {
  const { id, runId } = await pause(api, EXAMPLES.hugeText);
  const { content } = EXAMPLES.hugeText.args;
  const page = await open(`/approvals/${id}`);
  const shown = await value(page, '/content').textContent();
  const cut = (content.length - shown.length).toLocaleString('en');
  await button(page, `Show all (${cut} more characters)`).click();
  expect((await value(page, '/content').textContent()) === content).toBe(true);

  await edit(page);
  await page.getByRole('button', { name: /^Open this text/ }).click();
  await expect(control(page, '/content')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('end');
  await expect(change(page, '/content').locator('del, ins')).toHaveText(['end']);
  await button(page, 'Approve as edited').click();
  expect((await claimed(api, runId)).content === `${content}end`).toBe(true);
});

test('5,000 items can be read to their end, and one of them removed', async ({ api, open }) => {
  const { id, runId } = await pause(api, EXAMPLES.hugeList);
  const { users, reason } = EXAMPLES.hugeList.args;
  const page = await open(`/approvals/${id}`);
  await expect(value(page, '/reason')).toBeInViewport();
  for (const left of ['4,990', '4,690', '1,590'])
    await value(page, '/users')
      .locator('button', { hasText: `${left} more items` })
      .click();
  await expect(value(page, '/users/4999/email')).toHaveText('user4999@example.com');

  await page.keyboard.press('e');
  await button(page, 'Remove #2').click();
  await expect(page.locator('[data-change-path]')).toHaveCount(1);
  await expect(showMore(field(page, '/users'))).toBeVisible();
  await button(page, 'Approve as edited').click();
  expect(JSON.stringify(await claimed(api, runId))).toBe(
    JSON.stringify({ users: users.toSpliced(1, 1), reason }),
  );
});

test('many files each show their start, and the rest on request', async ({ api, open }) => {
  const content = 'a line\n'.repeat(30);
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`f${at}`, content]));
  const { id } = await api.pause({ args: files });
  const page = await open(`/approvals/${id}`);
  await expect(value(page, '/f29')).toHaveText('a line '.repeat(16));
  await card(page).getByText('Show all (99 more characters)').last().click();
  await expect(value(page, '/f29')).toHaveText(content);
});
