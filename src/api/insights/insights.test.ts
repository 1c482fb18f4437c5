import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const counts = (bands: { count: number }[]) => bands.map(({ count }) => count);

onEveryStore((api) => {
  test('an empty tenant has zeros and no averages', async () => {
    expect(await api.get('/v1/insights')).toMatchObject({
      queue: { depth: 0, oldest_at: null },
      decided: 0,
      mean_wait_ms: null,
      by_tool: [],
    });
  });

  test('each ending is counted once, with its wait', async () => {
    await api.policy({ tool_pattern: 'slow', sla_minutes: 5 });
    const { ids } = await api.pause([{}, {}, {}, {}, { tool: 'slow' }, {}]);
    api.advance(2);
    await api.decide('reviewer', ids[0], { action: 'approve' });
    await api.decide('reviewer', ids[1], { action: 'edit', edited_args: { amount: 6 } });
    api.advance(18);
    await api.decide('reviewer', ids[2], { action: 'reject' });
    await api.decide('reviewer', ids[3], { action: 'respond', feedback: 'No' });
    await api.decide('reviewer', ids[3], { action: 'reject' });

    const insights = await api.get('/v1/insights?days=2', 'viewer');
    expect(insights).toMatchObject({ decided: 4, expired: 1, mean_wait_ms: 11 * 60_000 });
    expect(counts(insights.waits)).toEqual([0, 2, 0, 2, 0, 0, 0]);
    expect(counts(insights.queue.ages)).toEqual([0, 0, 0, 1, 0, 0, 0]);
    expect([insights.series[0].depth, insights.series.at(-1).depth]).toEqual([0, 1]);
    const pay = { approved: 1, edited: 1, rejected: 1, responded: 1, cancelled: 0 };
    expect(insights.by_tool).toMatchObject([
      { name: 'pay', ...pay, expired: 0 },
      { name: 'slow', expired: 1 },
    ]);
    expect(insights.by_agent).toEqual([{ name: 'bot', ...pay, expired: 1 }]);

    api.advance(3 * 24 * 60);
    expect((await api.get('/v1/insights?days=1')).by_tool).toEqual([]);
  });

  test('a period of any length counts exactly its days', async () => {
    for (let day = 0; day < 16; day++) {
      api.advance(24 * 60);
      await api.decide('reviewer', (await api.pause()).id, { action: 'approve' });
    }
    for (let days = 1; days <= 16; days++) {
      expect(await api.get(`/v1/insights?days=${days}`)).toMatchObject({
        decided: days,
        by_tool: [{ approved: days }],
      });
    }
  });

  test('points out a tool that is always approved untouched, and a field that is always edited', async () => {
    const times = (count: number, tool: string) => Array.from({ length: count }, () => ({ tool }));
    const { ids } = await api.pause([...times(10, 'ping'), ...times(5, 'pay'), ...times(3, 'rare')]);
    const edit = { action: 'edit', edited_args: { amount: 4 } };
    for (const [index, id] of ids.entries())
      await api.decide('reviewer', id, index >= 10 && index < 15 ? edit : { action: 'approve' });

    expect(await api.get('/v1/insights')).toMatchObject({
      always_approved: [{ tool: 'ping', approved: 10 }],
      always_edited: [{ tool: 'pay', path: '/amount', edits: 5, approved: 5 }],
    });
  });
});
