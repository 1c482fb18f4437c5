import { object, text } from '../arguments/examples.ts';
import { button, card, prefer } from '../support/console.ts';
import { expect, test } from '../support/test.ts';

// The host fails any test in which the browser reports a breach of the policy.
test('copies, and checks an edit, under the content security policy', async ({ api, open, page }) => {
  await prefer(page, { holdSeconds: 0 });
  await api.tool('pay', { input_schema: object({ code: text({ pattern: '^(a+)+$' }), note: text() }) });
  const { id } = await api.pause({ args: { code: 'a', note: 'one\ntwo' } });
  await open(`/approvals/${id}`);
  await button(page, 'Copy text').click();
  await expect(button(page, 'Copied')).toBeVisible();

  await button(page, 'Edit').click();
  const code = page.getByLabel('code');
  await code.clear();
  await code.press('ControlOrMeta+v');
  await expect(code).toHaveValue('one\ntwo');
  await expect(code).toHaveAccessibleDescription('Must match the pattern ^(a+)+$');

  const endless = `${'a'.repeat(64)}!`;
  await code.fill(endless);
  await expect(card(page)).toContainText('The schema took too long');
  const refused = await api.decide('admin', id, { action: 'edit', edited_args: { code: endless } });
  expect(refused.text).toContain('The schema took too long');
  await button(page, 'Back').click();
  await button(page, 'Approve').click();
  await expect(card(page)).toHaveAttribute('data-status', 'approved');
});
