import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/test.ts';

test.use({ tenant: 'demo' });

/** Each screen, and something that it shows of the demo tenant. */
const SCREENS = {
  '/runs?status=failed': 'shell.run',
  '/policies': 'Two people move money',
  '/policies/new?tool=orders.*': /Would have paused \d\d more calls/,
  '/agents': 'opt-out ignored: the tool is mandatory',
  '/agents?tool=orders.refund&as=support-agent': 'Refund this order?',
  '/grants?only=revoked': 'used 2 times',
  '/audit?action=policy.created': 'Production deploys',
  '/insights': /memo of ledger.post was edited in 5 of 5/,
};

const LOOKS = {
  'on a desktop': {},
  'on a phone in the dark': { viewport: { width: 390, height: 844 }, colorScheme: 'dark' },
} as const;

for (const [name, look] of Object.entries(LOOKS)) {
  test.describe(name, () => {
    test.use(look);

    test('every governance screen is filled, fits and is accessible', async ({ page, open, api }) => {
      await open('/grants');
      const { items } = await api.get('/v1/runs?status=completed&limit=200');
      const edited = items.find(({ tools }) => tools.includes('ledger.post'));
      for (const [path, text] of Object.entries({
        [`/runs/${edited.id}`]: 'edited and approved',
        ...SCREENS,
      })) {
        await page.evaluate((to) => {
          history.pushState(null, '', to);
          dispatchEvent(new PopStateEvent('popstate'));
        }, path);
        await expect(page.getByRole('main')).toContainText(text);
        if (path === '/insights') await expect(page.getByRole('application')).toHaveCount(3);
        const scrollers = page.locator('html, main .overflow-y-auto');
        expect(
          await scrollers.evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).length),
          path,
        ).toBe(0);
        await expectAccessible(page);
      }

      await page.getByRole('application', { name: 'Queue depth' }).focus();
      await page.keyboard.press('ArrowRight');
      await expect(page.getByRole('region', { name: 'Queue depth' }).getByRole('status')).toContainText(
        /Waiting: \d/,
      );
    });
  });
}
