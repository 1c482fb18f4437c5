import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

onEveryStore((api) => {
  test('lists runs newest first, with true counts, however each began and ended', async () => {
    await api.tool('read');
    const later = <T>(step: () => Promise<T>) => (api.advance(1), step());
    const sole = (run_id: string, tool: string) =>
      api.must('agent', 'POST', '/v1/turns', {
        run_id,
        agent_id: 'sdk',
        calls: [{ tool_call_id: 'c', tool, args: {} }],
      });
    const stamp = api.tenantId.slice(-16).toLowerCase();
    const running = await later(() => api.startRun());
    const waiting = await later(() => api.pause([{ tool: 'read' }, {}, {}]));
    const cancelled = await later(() => api.pause());
    await api.decide('admin', cancelled.id, { action: 'cancel' });
    const free = await later(() => sole(`run_a${stamp}`, 'read'));
    await sole(free.id, 'read');
    const paused = await later(() => sole(`run_b${stamp}`, 'pay'));

    const first = await api.get('/v1/runs?limit=3', 'viewer');
    const second = await api.get(`/v1/runs?limit=3&cursor=${first.next_cursor}`);
    expect([...first.items, ...second.items].map(({ id }) => id)).toEqual([
      paused.id,
      free.id,
      cancelled.runId,
      waiting.runId,
      running.id,
    ]);
    expect(first.counts).toEqual({ running: 1, waiting_approval: 2, completed: 1, failed: 0, cancelled: 1 });
    expect(await api.get('/v1/runs?agent_id=bot&status=waiting_approval')).toMatchObject({
      total: 1,
      items: [{ id: waiting.runId, call_count: 3, tools: ['read', 'pay'] }],
    });
  });

  test('a timeline tells each call, its decisions, its result and who ended the run', async () => {
    await api.tool('read');
    const { runId, ids } = await api.pause([{ tool: 'read' }, {}]);
    await api.decide('reviewer', ids[1], { action: 'edit', edited_args: { amount: 1 }, feedback: 'Less' });
    await api.claim(runId, 'c1');
    await api.must('agent', 'POST', `/v1/runs/${runId}/calls/c1/result`, { ok: true, output: 'paid' });
    const large = { text: 'x'.repeat(20_000) };
    await api.submit(runId, [{ tool_call_id: 'big', args: large }]);
    await api.must('manager', 'POST', `/v1/runs/${runId}/cancel`, {});

    const timeline = await api.get(`/v1/runs/${runId}/timeline`, 'viewer');
    expect(timeline).toMatchObject({
      run: { status: 'cancelled' },
      ended_by: 'manager',
      items: [
        { tool: 'read', turn: 1, status: 'allowed', args: { amount: 5 } },
        {
          status: 'approved',
          output: 'paid',
          approval: { edited_args: { amount: 1 }, decisions: [{ name: 'reviewer', feedback: 'Less' }] },
        },
        { turn: 2, status: 'cancelled' },
      ],
    });
    expect(timeline.items[2].args).toBeUndefined();
    expect((await api.get(`/v1/runs/${runId}/timeline?tool_call_id=big`)).items[0].args).toEqual(large);
    const stranger = await api.newTenant();
    expect((await stranger.send('admin', 'GET', `/v1/runs/${runId}/timeline`)).status).toBe(404);
  });
});
