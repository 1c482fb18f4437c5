import { beforeEach, expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const DAY = 1440;
const SESSION = { session_id: 's' };

onEveryStore((api) => {
  beforeEach(async () => {
    for (const name of ['pay', 'mail']) await api.tool(name, { hitl_requirement: 'default_on' });
  });

  async function grant(scope: string, decision = {}) {
    const { id } = await api.pause([{}], SESSION);
    expect((await api.decide('admin', id, { action: 'approve', scope, ...decision })).status).toBe(200);
    return { id, grant: (await api.get('/v1/grants')).items[0] };
  }

  /** A run that cannot wait shows the answer without leaving its session busy. */
  async function passes(run = {}, call = {}, tenant = api) {
    const paused = await tenant.pause([call], { ...SESSION, resumable: false, ...run });
    return paused.run.calls[0].status === 'allowed';
  }

  test('a session grant covers this agent, this tool and this session, and each use is audited', async () => {
    const { grant: made } = await grant('session');
    expect(made).toMatchObject({ scope: 'session', agent_id: 'bot', tool: 'pay', granted_by: 'admin' });
    const { run } = await api.pause([{ args: { amount: 900 } }], SESSION);
    expect(run).toMatchObject({
      status: 'running',
      calls: [{ status: 'allowed', source: 'tool_default', approval_id: null, grant_id: made.id }],
    });
    expect(await passes({ session_id: 'other' })).toBe(false);
    expect(await passes({ agent_id: 'other' })).toBe(false);
    expect(await passes({}, { tool: 'mail' })).toBe(false);

    await api.submit(run.id, [{ args: { amount: 900 } }]);
    expect(await api.logged('grant.used')).toMatchObject([{ run_id: run.id, data: { grant_id: made.id } }]);
    expect((await api.get('/v1/grants')).items[0].uses).toBe(1);
  });

  test('an edit can grant too, also where the call itself asked for approval', async () => {
    await api.tool('pay');
    const asking = { require_approval: true };
    const { id } = await api.pause([asking], SESSION);
    await api.decide('reviewer', id, { action: 'edit', edited_args: { amount: 1 }, scope: 'session' });
    expect(await passes({}, asking)).toBe(true);
  });

  test.each([
    [{}, 30],
    [{ grant_days: 2 }, 2],
  ])('a standing grant with %j crosses sessions for %i days', async (decision, days) => {
    await grant('always', decision);
    api.advance(days * DAY - 1);
    expect(await passes({ session_id: 'other' })).toBe(true);
    expect(await passes({ agent_id: 'other' })).toBe(false);
    api.advance(1);
    expect(await passes()).toBe(false);
  });

  test('only an admin makes or revokes a standing grant', async () => {
    const { id } = await api.pause();
    expect((await api.decide('manager', id, { action: 'approve', scope: 'always' })).code).toBe('FORBIDDEN');
    expect(await api.approval(id, 'manager')).toMatchObject({
      status: 'pending',
      allowed_scopes: ['once', 'session'],
    });
    const { grant: made } = await grant('always');
    expect((await api.send('manager', 'DELETE', `/v1/grants/${made.id}`)).code).toBe('FORBIDDEN');
  });

  test.each(['session', 'always'])('a revoked %s grant covers nothing', async (scope) => {
    const { grant: made } = await grant(scope);
    for (const _attempt of [1, 2]) await api.must('admin', 'DELETE', `/v1/grants/${made.id}`);
    expect(await passes()).toBe(false);
    expect((await api.get('/v1/grants')).total).toBe(0);
    expect(await api.logged('grant.revoked')).toMatchObject([{ principal: 'admin' }]);
  });

  test.each([
    ['mandatory', () => api.tool('pay', { hitl_requirement: 'mandatory' })],
    ['policy', () => api.policy()],
    ['policy', () => api.agents({ bot: [{ name: 'pay', hitl_config: { mandate_human_approval: true } }] })],
  ])('a newer %s gate beats a grant, and takes no new one', async (source, tighten) => {
    await grant('always');
    await tighten();
    const { id } = await api.pause([{}], SESSION);
    for (const scope of ['session', 'always']) {
      const { body } = await api.decide('owner', id, { action: 'approve', scope });
      expect(body).toMatchObject({ status: 422, code: 'SCOPE_NOT_ALLOWED' });
    }
    expect(await api.approval(id)).toMatchObject({ source, decisions: [], allowed_scopes: ['once'] });
  });

  test('a grant releases no call that is already pending', async () => {
    const { ids, runId } = await api.pause([{}, {}]);
    await api.decide('admin', ids[0], { action: 'approve', scope: 'always' });
    expect((await api.run(runId)).calls.map((call) => call.status)).toEqual(['approved', 'pending']);
  });

  test('a held decision grants only once it takes effect', async () => {
    const { id } = await grant('always', { hold_seconds: 30 });
    await api.must('admin', 'DELETE', `/v1/approvals/${id}/decision`);
    api.advance(1);
    await api.decide('admin', id, { action: 'approve', scope: 'always', hold_seconds: 30 });
    expect(await passes({ session_id: 'other' })).toBe(false);
    api.advance(0.5);
    expect(await passes({ session_id: 'other' })).toBe(true);
    expect(await api.logged('grant.created')).toHaveLength(1);
  });

  test('a grant stays in its tenant', async () => {
    const { grant: made } = await grant('always');
    const other = await api.newTenant();
    await other.tool('pay', { hitl_requirement: 'default_on' });
    expect(await passes({}, {}, other)).toBe(false);
    expect((await other.get('/v1/grants')).total).toBe(0);
    expect((await other.send('owner', 'DELETE', `/v1/grants/${made.id}`)).status).toBe(404);
  });
});
