import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { STORES } from '../testing/stores.ts';
import { openWorld } from '../testing/world.ts';

// With no statistics, SQLite takes `tenant_id = ?` for a narrow condition, and may walk the whole tenant.
test('a card, a run and the counts of the inbox are read by a narrow index', async () => {
  const prepare = vi.spyOn(DatabaseSync.prototype, 'prepare');
  const world = await openWorld(STORES[0]);
  onTestFinished(world.close);
  const api = await world.newTenant();
  const { id, runId } = await api.pause([{}, {}]);
  await api.decide('admin', id, { action: 'cancel' });

  const [sqlite] = prepare.mock.contexts;
  prepare.mockClear();
  for (const path of [
    `approvals/${id}/context`,
    'approvals/summary',
    `runs/${runId}/events`,
    `runs/${runId}/timeline`,
  ])
    await (await api.fetchAs('admin', 'GET', `/v1/${path}`)).text();
  const steps = prepare.mock.calls
    .map(([sql]) => sql)
    .flatMap((sql) => sqlite.prepare(`explain query plan ${sql}`).all())
    .map(({ detail }) => detail)
    .filter((step) => /^\w+ (approvals|events|calls) /.test(`${step} `));

  const isNarrow = (step) => /\b(id|rowid|run_id|fingerprint|tool|seq)=\?|approvals_voted/.test(step);
  expect(steps.length).toBeGreaterThan(8);
  expect(steps.filter((step) => !isNarrow(step))).toEqual([]);
});
