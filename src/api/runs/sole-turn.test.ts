import { expect, test } from 'vitest';
import { newId } from '../ids.ts';
import { onEveryStore } from '../testing/world.ts';

onEveryStore((api) => {
  const call = { tool_call_id: 'c0', tool: 'pay', args: { amount: 5 } };
  const submit = (turn = {}, tenant = api) =>
    tenant.send('agent', 'POST', '/v1/turns', {
      run_id: newId('run'),
      agent_id: 'bot',
      calls: [call],
      ...turn,
    });
  const approve = (run) => api.decide('admin', run.calls[0].approval_id, { action: 'approve' });

  test('an ungated turn is complete at once, even while its session waits', async () => {
    await api.tool('read');
    await submit({ session_id: 's' });
    const { body } = await submit({ session_id: 's', calls: [{ ...call, tool: 'read' }] });
    expect(body).toMatchObject({ status: 'completed', calls: [{ status: 'allowed' }] });
    expect((await submit({ session_id: 's' })).code).toBe('hitl_session_busy');
  });

  test('a repeat finds the same run, and nobody else can use its id', async () => {
    const run_id = newId('run');
    const first = await submit({ run_id });
    expect((await submit({ run_id })).body).toEqual(first.body);
    for (const other of [
      { agent_id: 'other' },
      { session_id: 'other' },
      { calls: [{ ...call, args: {} }] },
      { calls: [{ ...call, tool_call_id: 'c1' }] },
    ])
      expect((await submit({ run_id, ...other })).code).toBe('CONFLICT');
    expect((await submit({ run_id }, await api.newTenant())).code).toBe('CONFLICT');
  });

  test('a turn that may not pause is not stored', async () => {
    const run_id = newId('run');
    expect((await submit({ run_id, may_pause: false })).code).toBe('WOULD_PAUSE');
    expect((await api.send('agent', 'GET', `/v1/runs/${run_id}`)).code).toBe('NOT_FOUND');
  });

  test('the last result can complete the run', async () => {
    const { body: run } = await submit();
    await approve(run);
    await api.claim(run.id);
    const path = `/v1/runs/${run.id}/calls/c0/result?complete=true`;
    expect((await api.must('agent', 'POST', path, { ok: true })).status).toBe('completed');
    expect((await api.must('agent', 'POST', path, { ok: true })).status).toBe('completed');
  });

  test('an identical call attaches until the approval is claimed or past its deadline', async () => {
    const attach = async (turn = {}) => (await submit({ attach: true, ...turn })).body;
    const first = await attach();
    expect((await attach()).id).toBe(first.id);
    for (const other of [{ agent_id: 'other' }, { session_id: 'other' }, { calls: [{ ...call, args: {} }] }])
      expect((await attach(other)).id).not.toBe(first.id);

    await approve(first);
    expect(await attach()).toMatchObject({ id: first.id, status: 'running' });
    await api.claim(first.id);
    const second = await attach({ session_id: 'second' });
    await approve(second);
    expect((await attach()).id).not.toBe(first.id);
    api.advance(1440);
    expect((await attach({ session_id: 'second' })).status).toBe('waiting_approval');
  });

  test('a claim can wait for the decision, and is given only for a yes', async () => {
    const claim = ({ id }, wait = 30) =>
      api.send('agent', 'POST', `/v1/runs/${id}/calls/c0/claim?wait=${wait}`, { claim_id: 'first' });
    const [{ body: yes }, { body: no }] = [await submit(), await submit()];
    expect((await claim(yes, 0.01)).code).toBe('NOT_CLAIMABLE');

    const claims = Promise.all([claim(yes), claim(no)]);
    await api.decide('admin', yes.calls[0].approval_id, { action: 'approve', feedback: 'Just this once' });
    await api.decide('admin', no.calls[0].approval_id, { action: 'reject' });
    expect(await claims).toMatchObject([
      { body: { args: call.args, feedback: 'Just this once' } },
      { code: 'NOT_CLAIMABLE' },
    ]);
  });
});
