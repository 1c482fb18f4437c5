import { card } from '../support/console.ts';
import { expect, test } from '../support/test.ts';

test('what is typed while the command menu loads decides nothing', async ({ api, open, page }) => {
  const { id } = await api.pause();
  const arrived = Promise.withResolvers<void>();
  await page.route('**/assets/menu-*.js', (route) => arrived.promise.then(() => route.continue()));
  await open('/');
  await expect(card(page, id)).toBeVisible();

  await page.keyboard.press('Control+k');
  await page.keyboard.type('audit');
  arrived.resolve();
  await expect(page.getByPlaceholder('Type a command')).toBeFocused();
  await expect(page.locator('[data-toast]')).toHaveCount(0);
  expect((await api.get(`/v1/approvals/${id}`)).held).toBeUndefined();
});
