import { apiIn } from './support/embedded-host.ts';
import { expect, test } from './support/test.ts';

const pendingIn = async (page) => (await apiIn(page).get('/v1/approvals?status=pending&limit=1')).total;

test('keeps exact arguments, decisions and the clock across a reload', async ({ api, page }) => {
  const args = '{"id":9007199254740993,"price":1.10,"note":"a\\u0000\\r\\n😀"}';
  const { id, runId } = await api.pause({ args });
  await api.advance(90);
  await page.reload();
  const decided = await api.decide('reviewer', id, { action: 'approve' });
  const waited = Date.parse(decided.body.resolved_at) - Date.parse(decided.body.created_at);
  expect(waited).toBeGreaterThanOrEqual(90 * 60_000);
  await page.reload();
  expect((await api.claim(runId)).text).toContain(`"args":${args}`);
});

test('two tabs share one tenant, and each race has one winner', async ({ api, page, open, context }) => {
  await api.must('admin', 'POST', '/v1/demo/reset', { pending: 20 });
  const other = await open('/', { page: await context.newPage() });
  const { items, total } = await apiIn(other).get('/v1/approvals');
  expect(total).toBe(20);

  const races = await Promise.all(
    items.map(({ id }) =>
      Promise.all([
        apiIn(page).decide('admin', id, { action: 'approve' }),
        apiIn(other).decide('admin2', id, { action: 'reject' }),
      ]),
    ),
  );
  for (const race of races)
    expect(race.map(({ code }) => code ?? 'won').sort()).toEqual(['ALREADY_DECIDED', 'won']);

  const { id, runId } = await api.pause();
  const waiting = apiIn(other).get(`/v1/runs/${runId}?wait=60`, 'agent');
  await api.advance(1440);
  expect((await waiting).calls).toMatchObject([{ approval_id: id, status: 'expired' }]);

  await api.pause();
  await page.close();
  expect(await pendingIn(other)).toBe(1);
});
