import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const MILLISECOND = 1 / 60_000;
const approve = { action: 'approve' };

// The clock moves without the backend's timer firing, as after a suspend.
onEveryStore((api) => {
  test('an approval expires at its instant, and the run resumes as if it were rejected', async () => {
    await api.policy({ sla_minutes: 1.5, required_approvals: 2 });
    const { id, runId } = await api.pause();
    api.advance(1.5 - MILLISECOND);
    expect((await api.decide('admin', id, approve)).body.status).toBe('pending');
    api.advance(MILLISECOND);
    expect((await api.decide('owner', id, approve)).body).toMatchObject({
      code: 'ALREADY_DECIDED',
      recorded: { status: 'expired' },
    });
    expect(await api.run(runId)).toMatchObject({
      status: 'running',
      calls: [{ status: 'expired', feedback: expect.stringContaining('in time') }],
    });
    expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
  });

  test('a late sweep dates each step when it was due', async () => {
    await api.policy({ sla_minutes: 10, escalate_to_role: 'admin' });
    const before = await api.approval((await api.pause()).id);
    api.advance(5000);
    expect((await api.get('/v1/approvals?status=pending')).total).toBe(0);
    expect((await api.approval(before.id)).resolved_at).toBe(before.expires_at);
    expect(await api.logged('approval.escalated')).toMatchObject([{ at: before.escalation.at }]);
    expect(await api.logged('approval.expired')).toMatchObject([
      { at: before.expires_at, principal: 'system' },
    ]);
  });

  test('the timer ends a wait with no other request', async () => {
    await api.policy({ sla_minutes: 20 * MILLISECOND });
    const { runId } = await api.pause();
    const watch = api.backend.changes.watch(runId);
    api.advance(1);
    expect(await watch.next(50_000)).toBe(true);
    watch.stop();
  });

  test.each([
    ['a policy', () => api.policy({ tool_pattern: 'pay', on_timeout: 'cancel_run' })],
    [
      "an agent's config",
      () => api.agents({ bot: [{ name: 'pay', hitl_config: { on_timeout: 'cancel_run' } }] }),
    ],
  ])('cancel_run from %s cancels the run with all that it has not claimed', async (_name, setUp) => {
    await setUp();
    await api.policy({ tool_pattern: 'slow', sla_minutes: 2000 });
    const { ids, runId } = await api.pause([{ tool: 'slow' }, {}, { tool: 'slow' }]);
    await api.decide('admin', ids[2], approve);
    api.advance(3000);
    expect(await api.run(runId)).toMatchObject({
      status: 'cancelled',
      calls: [{ status: 'cancelled' }, { status: 'expired' }, { status: 'approved' }],
    });
    expect((await api.claim(runId, 'c2')).code).toBe('NOT_CLAIMABLE');
  });

  test('halfway it escalates, once, and votes already cast stay', async () => {
    await api.policy({ sla_minutes: 60, required_approvals: 2, escalate_to_role: 'admin' });
    const { id } = await api.pause();
    api.advance(30 - MILLISECOND);
    expect((await api.decide('reviewer', id, approve)).body.assignee_role).toBe('reviewer');
    api.advance(MILLISECOND);
    expect((await api.decide('manager', id, approve)).code).toBe('FORBIDDEN');
    api.advance(20);
    expect((await api.decide('admin', id, approve)).body).toMatchObject({
      status: 'approved',
      approver_role: 'reviewer',
      assignee_role: 'admin',
    });
    expect(await api.logged('approval.escalated')).toMatchObject([{ data: { assignee_role: 'admin' } }]);
  });

  test('the tenant sets the share, and escalation never lowers the role', async () => {
    await api.must('admin', 'PATCH', '/v1/settings', { escalation_share: 0.1 });
    await api.policy({ sla_minutes: 60, approver_role: 'admin', escalate_to_role: 'manager' });
    const { id } = await api.pause();
    api.advance(6);
    expect(await api.approval(id)).toMatchObject({
      assignee_role: 'admin',
      escalated_at: expect.any(String),
    });
  });

  test('a decided approval neither escalates nor expires', async () => {
    await api.policy({ escalate_to_role: 'owner' });
    const { id } = await api.pause();
    const { body } = await api.decide('admin', id, approve);
    api.advance(5000);
    expect(await api.approval(id)).toEqual(body);
  });

  test.each([
    [1, 'approved'],
    [2, 'expired'],
  ])(
    'a hold ends at the expiry if that is sooner: needing %i, it is %s',
    async (required_approvals, status) => {
      await api.policy({ sla_minutes: 0.25, required_approvals, escalate_to_role: 'owner' });
      const { id } = await api.pause();
      const { body } = await api.decide('reviewer', id, { ...approve, hold_seconds: 30 });
      expect(body.held.until).toBe(body.expires_at);
      api.advance(10);
      expect(await api.approval(id)).toMatchObject({
        status,
        approvals_so_far: 1,
        resolved_at: body.expires_at,
      });
    },
  );

  test('a hold falls away with its run', async () => {
    const { id, runId } = await api.pause();
    await api.decide('admin', id, { ...approve, hold_seconds: 30 });
    await api.must('agent', 'POST', `/v1/runs/${runId}/cancel`);
    api.advance(1);
    expect(await api.approval(id)).toMatchObject({ status: 'cancelled', decisions: [] });
  });

  test('an edit follows a held edit that has come due, though nothing has swept it', async () => {
    await api.policy({ required_approvals: 3 });
    const { id } = await api.pause();
    await api.decide('admin', id, { action: 'edit', edited_args: { amount: 6 }, hold_seconds: 30 });
    api.advance(1);
    const { body } = await api.decide('owner', id, {
      action: 'edit',
      edited_args: { amount: 5 },
      revision: 2,
    });
    expect(body).toMatchObject({ revision: 3, edited_args: { amount: 5 }, approvals_so_far: 1 });
  });

  test('a held bulk can be taken back in part', async () => {
    const { ids, runId } = await api.pause([{}, {}]);
    await api.must('admin', 'POST', '/v1/approvals/bulk-decision', {
      ids,
      action: 'reject',
      hold_seconds: 5,
    });
    const { results } = await api.must('admin', 'POST', '/v1/approvals/bulk-undo', { ids: [ids[1], 'nope'] });
    expect(results.map((result) => result.ok)).toEqual([true, false]);
    api.advance(1);
    expect((await api.run(runId)).calls.map((call) => call.status)).toEqual(['rejected', 'pending']);
  });

  test('more deadlines than one sweep takes at a time are all met', async () => {
    await api.policy({ escalate_to_role: 'admin' });
    for (const _run of [1, 2]) await api.pause(Array.from({ length: 120 }, () => ({})));
    api.advance(1440);
    expect((await api.get('/v1/approvals?status=expired')).total).toBe(240);
    expect((await api.get('/v1/approvals/summary')).counts).toMatchObject({ all: 0, escalated: 0 });
  });
});
