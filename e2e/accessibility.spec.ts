import { expectAccessible } from './support/axe.ts';
import { button, card, prefer, row } from './support/console.ts';
import { expect, test } from './support/test.ts';

test.use({ tenant: 'demo' });

test('the queue has no axe violation on a desktop', async ({ open }) => {
  const page = await open('/');
  await expect(card(page)).toContainText('Activity');
  await page.keyboard.press('j');
  await expect(card(page).getByRole('group').first()).toBeFocused();
  await page.keyboard.press('d');
  await button(page, 'Filter').click();
  await expect(page.getByLabel('Risk', { exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  for (const [keys, name] of [
    ['Control+k', 'Command menu'],
    ['?', 'Keyboard shortcuts'],
  ]) {
    await page.keyboard.press(keys);
    await expect(page.getByRole('dialog', { name })).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
  }

  await page.keyboard.press('g');
  await expect(page.locator('[data-odd]').first()).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByLabel('Time to undo')).toBeVisible();
  await expectAccessible(page);
});

test.describe('on a phone at night', () => {
  test.use({ viewport: { width: 390, height: 780 }, colorScheme: 'dark', hasTouch: true });

  test('one pane shows at a time, with the actions in view and no axe violation', async ({ open, page }) => {
    await prefer(page, { holdSeconds: 30 });
    await open('/');
    await expect(row(page).first()).toBeVisible();
    await expect(card(page)).toBeHidden();
    await expectAccessible(page);

    const id = await row(page).nth(2).getAttribute('data-approval-id');
    await row(page, id).tap();
    await expect(row(page, id)).toBeHidden();
    await expect(button(page, 'Respond')).toBeInViewport({ ratio: 1 });
    await button(page, 'Approve').tap();
    await expect(button(page, 'Undo')).toBeInViewport();
    await expect(card(page, id)).toBeHidden();
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await page.goBack();
    await button(page, 'Menu').tap();
    await page.getByRole('link', { name: 'History' }).tap();
    await row(page).first().tap();
    await expect(card(page)).toContainText('Activity');
    await expectAccessible(page);
  });
});
