import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const approve = { action: 'approve' };
const PAY = {
  hitl_requirement: 'default_on',
  input_schema: {
    type: 'object',
    required: ['amount'],
    properties: {
      amount: { type: 'integer', maximum: 100 },
      account: { type: 'string', readOnly: true },
      token: { type: 'string', 'x-hitl': 'hidden' },
    },
  },
};

onEveryStore((api) => {
  test('an approved call is claimed once, with the proposed arguments', async () => {
    const { id, runId } = await api.pause();
    expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
    expect((await api.decide('reviewer', id, approve)).body).toMatchObject({
      status: 'approved',
      approvals_so_far: 1,
    });
    expect((await api.claim(runId)).body).toEqual({ tool: 'pay', args: { amount: 5 }, edited: false });
    expect((await api.claim(runId)).status).toBe(200);
    expect((await api.claim(runId, 'c0', 'second')).code).toBe('hitl_resume_in_progress');
  });

  test.each([
    ['reject', 'rejected', 'running'],
    ['respond', 'responded', 'running'],
    ['cancel', 'cancelled', 'cancelled'],
  ])('%s skips the tool and passes the feedback on', async (action, status, runStatus) => {
    const { id, runId } = await api.pause();
    await api.decide('reviewer', id, { action, feedback: 'Not\u0000 now' });
    expect(await api.get(`/v1/runs/${runId}`)).toMatchObject({
      status: runStatus,
      calls: [{ status, feedback: 'Not\u0000 now' }],
    });
    expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
  });

  test.each([
    { action: 'respond' },
    { action: 'respond', feedback: '  ' },
    { action: 'approve', edited_args: { amount: 1 } },
    { action: 'edit' },
    { action: 'reject', scope: 'session' },
    { action: 'approve', hold_seconds: 31 },
    { action: 'approve', revison: 1 },
  ])('refuses %j', async (decision) => {
    const { id } = await api.pause();
    expect((await api.decide('admin', id, decision)).status).toBe(400);
  });

  test('the loser of a race learns what was recorded', async () => {
    const { id } = await api.pause();
    const answers = await Promise.all(
      Array.from({ length: 50 }, (_, n) => api.decide('admin', id, { action: n % 2 ? 'reject' : 'approve' })),
    );
    const [winner, ...others] = answers.filter(({ status }) => status === 200);
    expect(others).toEqual([]);
    for (const loser of answers.filter((answer) => answer !== winner)) {
      expect(loser.body).toMatchObject({
        code: 'ALREADY_DECIDED',
        recorded: { status: winner.body.status, decisions: [{ principal: 'admin' }] },
      });
    }
  });

  test('two approvers must be distinct people of the assigned role', async () => {
    await api.policy({ required_approvals: 2, approver_role: 'admin' });
    const { id } = await api.pause();
    for (const who of ['viewer', 'manager', 'agent'])
      expect((await api.decide(who, id, approve)).code).toBe('FORBIDDEN');
    expect((await api.get(`/v1/approvals/${id}`, 'manager')).not_allowed.approve).toContain('admin role');

    const first = await api.decide('admin-key', id, approve);
    expect(first.body).toMatchObject({
      status: 'pending',
      approvals_so_far: 1,
      decisions: [{ principal: 'apikey:admin-key' }],
    });
    expect(first.body.allowed_actions).toEqual(['edit', 'reject', 'respond', 'cancel']);
    expect((await api.decide('admin', id, approve)).code).toBe('ALREADY_VOTED');
    expect((await api.decide('owner', id, approve)).body.status).toBe('approved');
  });

  test('an edit drops earlier votes, and the next approver must name its revision', async () => {
    await api.policy({ required_approvals: 2 });
    const { id, runId } = await api.pause();
    await api.decide('admin', id, approve);
    const edit = await api.decide('admin2', id, { action: 'edit', edited_args: { amount: 7 } });
    expect(edit.body).toMatchObject({ status: 'pending', revision: 2, approvals_so_far: 1 });
    expect((await api.decide('admin', id, approve)).code).toBe('STALE_REVISION');
    expect((await api.decide('admin', id, { ...approve, revision: 1 })).code).toBe('STALE_REVISION');
    await api.decide('admin', id, { ...approve, revision: 2 });
    expect((await api.claim(runId)).body).toMatchObject({ args: { amount: 7 }, edited: true });
  });

  test('an edit is checked, keeps hidden values and cannot touch protected ones', async () => {
    await api.tool('pay', PAY);
    const args = { amount: 5, account: 'a', token: 't' };
    const { id, runId } = await api.pause([{ args }]);
    for (const [key, value] of Object.entries({ amount: 101, account: 'b', token: 'u' })) {
      const { body } = await api.decide('admin', id, {
        action: 'edit',
        edited_args: { ...args, [key]: value },
      });
      expect(body).toMatchObject({ status: 422, code: 'INVALID_ARGS', errors: [{ path: `/${key}` }] });
    }
    await api.decide('admin', id, { action: 'edit', edited_args: { amount: 6, account: 'a' } });
    expect((await api.claim(runId)).body.args).toEqual({ ...args, amount: 6 });
  });

  test('invalid proposals are flagged, and an edit that changes nothing approves them', async () => {
    await api.tool('pay', PAY);
    const { id } = await api.pause([{ args: { amount: 500 } }]);
    const { body } = await api.decide('admin', id, { action: 'edit', edited_args: { amount: 500 } });
    expect(body).toMatchObject({
      status: 'approved',
      revision: 1,
      args_errors: [{ path: '/amount' }],
      decisions: [approve],
    });
  });

  test('a schema that cannot be compiled permits every action but edit', async () => {
    await api.tool('pay', {
      hitl_requirement: 'mandatory',
      input_schema: { properties: { amount: { $ref: '#/nowhere' } } },
    });
    const { id } = await api.pause();
    expect((await api.get(`/v1/approvals/${id}`)).allowed_actions).toEqual([
      'approve',
      'reject',
      'respond',
      'cancel',
    ]);
    expect((await api.decide('admin', id, { action: 'edit', edited_args: { amount: 6 } })).code).toBe(
      'INVALID_ARGS',
    );
  });

  test('an approval keeps the schema and the terms that it was created with', async () => {
    await api.tool('pay', PAY);
    const { id } = await api.pause();
    await api.tool('pay');
    await api.policy({ required_approvals: 3 });
    expect((await api.decide('admin', id, { action: 'edit', edited_args: { amount: 101 } })).code).toBe(
      'INVALID_ARGS',
    );
    expect((await api.decide('admin', id, approve)).body.status).toBe('approved');
  });

  test('in a bulk each id succeeds or fails alone', async () => {
    await api.policy({ tool_pattern: 'wire', required_approvals: 2 });
    const { ids } = await api.pause([{}, {}, { tool: 'wire' }, { tool: 'wire' }]);
    await api.decide('admin', ids[1], { action: 'reject' });
    await api.decide('admin2', ids[3], { action: 'edit', edited_args: { amount: 1 } });
    const { results } = await api.must('admin', 'POST', '/v1/approvals/bulk-decision', {
      ids: [...ids, 'nope', ids[0]],
      ...approve,
    });
    expect(results.map(({ terminal, error }) => error ?? terminal)).toEqual([
      true,
      'ALREADY_DECIDED',
      false,
      'STALE_REVISION',
      'NOT_FOUND',
      'ALREADY_DECIDED',
    ]);

    const named = await api.must('admin', 'POST', '/v1/approvals/bulk-decision', {
      ids: [ids[3]],
      revisions: { [ids[3]]: 2 },
      ...approve,
    });
    expect(named.results).toEqual([{ id: ids[3], ok: true, terminal: true }]);
  });

  test('a held decision blocks others, can be taken back by its maker alone, and else takes effect', async () => {
    const { id, runId } = await api.pause();
    const undo = (who) => api.send(who, 'DELETE', `/v1/approvals/${id}/decision`);
    const held = await api.decide('admin', id, { ...approve, hold_seconds: 30 });
    expect(held.body).toMatchObject({
      status: 'pending',
      approvals_so_far: 0,
      held: { action: 'approve', principal: 'admin' },
    });
    expect((await api.decide('owner', id, { action: 'reject' })).code).toBe('DECISION_HELD');
    expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
    expect((await undo('owner')).code).toBe('FORBIDDEN');
    expect((await undo('admin')).body.held).toBeUndefined();
    expect((await undo('admin')).code).toBe('NOTHING_HELD');

    await api.decide('admin', id, { action: 'edit', edited_args: { amount: 9 }, hold_seconds: 30 });
    api.advance(0.5);
    expect((await undo('admin')).code).toBe('ALREADY_DECIDED');
    expect((await api.claim(runId)).body.args).toEqual({ amount: 9 });
  });

  test('tenants cannot see or decide for each other', async () => {
    const { id, runId } = await api.pause();
    const other = await api.newTenant();
    for (const path of [
      `approvals/${id}`,
      `approvals/${id}/context`,
      `runs/${runId}`,
      `runs/${runId}/events`,
    ]) {
      expect((await other.send('owner', 'GET', `/v1/${path}`)).status).toBe(404);
    }
    expect((await other.decide('owner', id, approve)).status).toBe(404);
    expect((await other.claim(runId)).status).toBe(404);
    expect(await other.get('/v1/approvals?q=pay')).toEqual({ items: [], total: 0, next_cursor: null });
    expect(
      (await other.send('owner', 'GET', '/v1/me', undefined, { 'X-Tenant-Id': api.tenantId })).status,
    ).toBe(403);

    const twin = await other.pause();
    expect((await other.get(`/v1/approvals/${twin.id}/context`)).duplicates).toEqual([]);
  });
});
