import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const CONNECTOR = { source: 'connector', source_slug: 'shop' };
const PEER = { source: 'a2a', source_slug: 'shop' };
const MCP = { source: 'mcp', source_slug: 'shop', read_only: true };

onEveryStore((api) => {
  const isGated = async (tool = 'pay') => (await api.pause([{ tool }])).id !== null;

  test.each([
    [{ tool_pattern: '*' }, 'orders.refund', {}, true],
    [{ tool_pattern: 'orders.refund' }, 'orders.refund', {}, true],
    [{ tool_pattern: ' orders.refund ' }, 'orders.refund', {}, true],
    [{ tool_pattern: 'orders.refund' }, 'orders.refunds', {}, false],
    [{ tool_pattern: 'orders.refund' }, 'orders_refund', {}, false],
    [{ tool_pattern: 'orders.*' }, 'orders.refund', {}, true],
    [{ tool_pattern: 'orders.*' }, 'orders.refund.partial', {}, true],
    [{ tool_pattern: 'orders.*' }, 'orders_admin.wipe', {}, false],
    [{ tool_pattern: 'orders.*' }, 'orders', {}, false],
    [{ tool_pattern: 'refund' }, 'refund', CONNECTOR, true],
    [{ tool_pattern: 'shop.refund' }, 'refund', MCP, true],
    [{ tool_pattern: 'shop.*' }, 'refund', PEER, true],
    [{ tool_pattern: 'connector:shop.refund' }, 'refund', CONNECTOR, true],
    [{ tool_pattern: 'a2a:shop.*' }, 'refund', PEER, true],
    [{ tool_pattern: 'a2a:shop.*' }, 'refund', CONNECTOR, false],
    [{ tool_pattern: 'mcp:shop.*' }, 'refund', MCP, false],
    [{ source: 'a2a' }, 'refund', PEER, true],
    [{ source: 'a2a' }, 'refund', {}, false],
    [{ source: 'native' }, 'refund', {}, true],
    [{ min_risk: 'high' }, 'refund', { risk: 'critical' }, true],
    [{ min_risk: 'high' }, 'refund', { risk: 'high' }, true],
    [{ min_risk: 'high' }, 'refund', {}, false],
    [{ min_risk: 'medium' }, 'refund', {}, true],
    [{ agent_id: 'bot' }, 'refund', {}, true],
    [{ agent_id: 'other' }, 'refund', {}, false],
    [{ enabled: false }, 'refund', {}, false],
  ])('%j on %s %j: %s', async (policy, name, tool, gated) => {
    await api.tool(name, tool);
    await api.policy(policy);
    expect(await isGated(name)).toBe(gated);
  });

  test.each([
    { tool_pattern: 'orders*' },
    { tool_pattern: '*.refund' },
    { tool_pattern: ' ' },
    { required_approvals: 0 },
    { sla_minutes: 0 },
    { approver_role: 'agent' },
    { on_timeout: 'approve' },
    { required_aprovals: 2 },
  ])('refuses a policy with %j', async (fields) => {
    const policy = { name: 'Test', tool_pattern: '*', ...fields };
    expect((await api.send('admin', 'POST', '/v1/policies', policy)).status).toBe(400);
  });

  test('several matches merge to the strictest of each term', async () => {
    const first = await api.policy({
      name: 'A',
      risk: 'critical',
      sla_minutes: 600,
      escalate_to_role: 'owner',
    });
    await api.policy({ name: 'B', required_approvals: 3, sla_minutes: 0.5, escalate_to_role: 'admin' });
    await api.policy({ name: 'C', risk: 'low', approver_role: 'manager', on_timeout: 'cancel_run' });
    await api.policy({ name: 'D', tool_pattern: 'other', approver_role: 'owner' });
    expect(await api.approval((await api.pause()).id)).toMatchObject({
      policy: { id: first.id, name: 'A' },
      pause_reason: 'Policies “A”, “B”, “C” apply',
      risk: 'critical',
      required_approvals: 3,
      approver_role: 'manager',
      escalation: { to_role: 'owner' },
      on_timeout: 'cancel_run',
      expires_at: new Date(api.now() + 30_000).toISOString(),
    });
  });

  test("a mandatory tool takes a policy's terms, and keeps its own risk where that is higher", async () => {
    await api.tool('pay', { hitl_requirement: 'mandatory', risk: 'high' });
    await api.policy({ risk: 'low', required_approvals: 2 });
    expect(await api.approval((await api.pause()).id)).toMatchObject({
      source: 'mandatory',
      risk: 'high',
      required_approvals: 2,
    });
  });

  test('a change applies to the next call, keeps the fields it does not name, and is audited', async () => {
    await api.tool('pay');
    const policy = await api.policy({ required_approvals: 2, agent_id: 'bot' });
    const path = `/v1/policies/${policy.id}`;
    const { id } = await api.pause();

    expect(await api.must('admin', 'PATCH', path, { enabled: false })).toEqual({ ...policy, enabled: false });
    expect(await isGated()).toBe(false);
    expect((await api.send('admin', 'PATCH', path, { enabeld: true })).status).toBe(400);
    await api.must('admin', 'PATCH', path, { enabled: true, agent_id: null });
    expect(await isGated()).toBe(true);
    expect((await (await api.newTenant()).send('owner', 'DELETE', path)).status).toBe(404);
    await api.must('admin', 'DELETE', path);
    expect(await isGated()).toBe(false);

    expect((await api.get('/v1/policies')).total).toBe(0);
    expect(await api.approval(id)).toMatchObject({ status: 'pending', required_approvals: 2 });
    for (const [action, count] of Object.entries({ created: 1, updated: 2, deleted: 1 }))
      expect(await api.logged(`policy.${action}`)).toHaveLength(count);
  });
});
