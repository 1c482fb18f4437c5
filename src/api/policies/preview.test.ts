import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

onEveryStore((api) => {
  const preview = (policy: object, more = {}) =>
    api.must('viewer', 'POST', '/v1/policies/preview', { policy: { name: 'Draft', ...policy }, ...more });

  test('replays a draft, and an edit, over recent calls, and saves nothing', async () => {
    for (const name of ['orders.refund', 'orders.get', 'orders_admin.wipe']) await api.tool(name);
    await api.pause([{ tool: 'orders.get' }]);
    api.advance(8 * 24 * 60);
    await api.pause([
      { tool: 'orders.get' },
      { tool: 'orders.get' },
      { tool: 'orders.refund', require_approval: true },
      { tool: 'orders_admin.wipe' },
    ]);

    expect(await preview({ tool_pattern: 'orders.*' })).toMatchObject({
      tools: ['orders.get', 'orders.refund'],
      warnings: [],
      replay: { calls: 4, matched: 3, more: 2, fewer: 0 },
    });
    expect((await preview({ tool_pattern: 'orders.*' }, { days: 30 })).replay.more).toBe(3);
    expect((await api.get('/v1/policies')).total).toBe(0);

    const { id } = await api.policy({ tool_pattern: 'orders.*' });
    const narrowed = await preview({ tool_pattern: 'orders_admin.*' }, { replaces: id });
    expect(narrowed.replay).toMatchObject({ more: 1, fewer: 2 });
    expect((await api.get('/v1/policy-coverage')).items).toMatchObject([{ id, tool_count: 2 }]);
  });

  test('counts the calls that a grant let through, since a policy beats it', async () => {
    await api.tool('pay', { hitl_requirement: 'default_on' });
    const { id, runId } = await api.pause();
    await api.decide('reviewer', id, { action: 'approve', scope: 'session' });
    await api.submit(runId, [{ tool_call_id: 'again' }]);
    expect((await preview({ tool_pattern: 'pay' })).replay).toMatchObject({ matched: 2, more: 1 });
  });

  test('warns of no match, an unknown agent and too few approvers', async () => {
    const draft = {
      tool_pattern: 'nope.*',
      agent_id: 'ghost',
      required_approvals: 2,
      approver_role: 'owner',
    };
    expect((await preview(draft)).warnings).toEqual([
      'It matches no known tool.',
      'No agent named ghost has a config or has started a run.',
      'It needs 2 approvals, but only 1 person holds the owner role or higher.',
    ]);
  });
});
