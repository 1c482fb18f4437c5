import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/test.ts';

test.use({ tenant: 'demo' });

async function choose(page, menu: string, item: string) {
  await page.bringToFront();
  const bar = page.getByRole('region', { name: 'Demo' });
  await bar.getByRole('button', { name: new RegExp(`^${menu}`) }).click();
  await bar.getByRole('group', { name: menu }).getByRole('button', { name: item }).click();
}

const countIn = async (page) => Number(/\d+/.exec(await page.title())?.[0] ?? 0);

test('the bar switches persona in its tab, and moves the clock and resets in all', async ({
  api,
  open,
  context,
}) => {
  const page = await open();
  const other = await open('/', { page: await context.newPage() });
  const { counts } = await api.get('/v1/approvals/summary');
  await expect.poll(() => countIn(page)).toBe(counts.mine);

  await choose(page, 'Persona', 'Vera Lind');
  await page.reload();
  await expect(page.getByRole('button', { name: 'Persona: Vera Lind · viewer' })).toBeVisible();
  expect(await page.evaluate(async () => (await (await fetch('/v1/me')).json()).role)).toBe('viewer');
  await expect(other.getByRole('button', { name: 'Persona: Ada Okafor · admin' })).toBeVisible();

  await choose(page, 'Clock', '1 day');
  await expect(other.getByRole('button', { name: 'Clock: +24h' })).toBeVisible();
  await expect.poll(() => countIn(other)).toBeLessThan(counts.mine);

  await choose(page, 'Reset', 'Start the demo again');
  await expect(other.getByRole('button', { name: 'Clock', exact: true })).toBeVisible();
  await expect.poll(() => countIn(other)).toBe(counts.mine);

  await page.getByRole('button', { name: 'Persona' }).click();
  expect((await new AxeBuilder({ page }).include('[aria-label=Demo]').analyze()).violations).toEqual([]);
});

test('scripted agents carry on after an approval, and take another route after feedback', async ({
  api,
  page,
}) => {
  const pending = async (query: string) => (await api.get(`/v1/approvals?status=pending&${query}`)).items;
  const [change] = await pending('tool=db.execute');
  await api.decide('admin', change.id, { action: 'reject', feedback: 'Count them first.' });
  await expect.poll(() => pending(`run_id=${change.run_id}`)).toHaveLength(1);
  const [retry] = await pending(`run_id=${change.run_id}`);
  expect(retry.reasoning_summary).toContain('Count them first.');

  // The hold outlasts the page that made it, and so must the agent.
  await api.decide('admin', retry.id, { action: 'approve', hold_seconds: 30 });
  await page.reload();
  await api.advance(1);
  await expect.poll(async () => (await api.get(`/v1/runs/${change.run_id}`)).status).toBe('completed');
  const { activity } = await api.get(`/v1/approvals/${retry.id}/context`);
  expect(activity.map(({ action }) => action).slice(-3)).toEqual([
    'call.claimed',
    'call.finished',
    'run.completed',
  ]);
});
