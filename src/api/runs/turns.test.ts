import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const approve = { action: 'approve' };

onEveryStore((api) => {
  const end = (runId: string, verb: string, who = 'agent') =>
    api.send(who, 'POST', `/v1/runs/${runId}/${verb}`);
  const report = (runId: string, result: object | string) =>
    api.send('agent', 'POST', `/v1/runs/${runId}/calls/c0/result`, result);

  async function approved(calls?: object[]) {
    const paused = await api.pause(calls);
    await api.decide('admin', paused.id, approve);
    return paused;
  }

  test('ungated calls are allowed at once, and gated ones become claimable together', async () => {
    await api.tool('read');
    const { run, runId, ids } = await api.pause([{}, { tool: 'read' }, {}, {}]);
    expect(run.status).toBe('waiting_approval');
    expect(run.calls.map((call) => call.status)).toEqual(['pending', 'allowed', 'pending', 'pending']);
    expect((await api.claim(runId, 'c1')).status).toBe(200);

    await api.decide('admin', ids[0], approve);
    await api.decide('admin', ids[2], approve);
    expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
    await api.decide('admin', ids[3], { action: 'reject' });
    const claims = await Promise.all(['c0', 'c2', 'c3', 'c4'].map((id) => api.claim(runId, id)));
    expect(claims.map(({ code }) => code)).toEqual([undefined, undefined, 'NOT_CLAIMABLE', 'NOT_FOUND']);
  });

  test.each(['{"step":1.0,"id":9007199254740993,"__proto__":"\\u0000"}', '"opaque"', '[]', '0', 'false'])(
    'the checkpoint %s comes back as it was',
    async (checkpoint) => {
      const { id } = await api.startRun();
      const turn = `{"calls":[{"tool_call_id":"c0","tool":"pay","args":{}}],"checkpoint":${checkpoint}}`;
      const { calls } = await api.must('agent', 'POST', `/v1/runs/${id}/calls`, turn);
      await api.decide('admin', calls[0].approval_id, approve);
      expect((await api.send('agent', 'GET', `/v1/runs/${id}`)).text).toContain(`"checkpoint":${checkpoint}`);
    },
  );

  test('a later turn has its own checkpoint, and does not block an earlier claim', async () => {
    const { runId } = await approved();
    await api.submit(runId, [{ tool_call_id: 'next' }], { checkpoint: 2 });
    expect(await api.get(`/v1/runs/${runId}?turn=last`)).toMatchObject({
      status: 'waiting_approval',
      checkpoint: 2,
      calls: [{ tool_call_id: 'next' }],
    });
    expect((await api.claim(runId)).status).toBe(200);
  });

  test('a call submitted again is the same call, also in a race and after its run has ended', async () => {
    const { id: runId } = await api.startRun();
    const again = (args = { a: 1, b: 2 }) => api.submit(runId, [{ args }]);
    const answers = await Promise.all(Array.from({ length: 10 }, () => again()));
    expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
    expect((await again({ b: 2, a: 1 })).text).toBe(answers[0].text);
    await end(runId, 'cancel');
    expect((await again()).body.calls).toMatchObject([{ status: 'cancelled' }]);
    expect((await api.get('/v1/approvals')).total).toBe(1);
  });

  test.each([
    { args: { amount: 6 } },
    { args: { amount: '5' } },
    { args: { amount: JSON.rawJSON('5.0') } },
    { tool: 'other' },
    { require_approval: true },
  ])('the same id with %j is a conflict, and stores none of its turn', async (other) => {
    const { runId } = await approved();
    expect((await api.submit(runId, [other, {}])).status).toBe(409);
    expect((await api.run(runId)).calls).toHaveLength(1);
  });

  test('two calls of a turn cannot share an id', async () => {
    expect((await api.submit((await api.startRun()).id, [{}, { tool_call_id: 'c0' }])).status).toBe(400);
  });

  test('of many claims at once exactly one wins', async () => {
    const { runId } = await approved();
    const claims = await Promise.all(Array.from({ length: 50 }, (_, n) => api.claim(runId, 'c0', `w${n}`)));
    const winner = claims.findIndex(({ status }) => status === 200);
    expect(claims.filter(({ code }) => code === 'hitl_resume_in_progress')).toHaveLength(49);
    expect((await api.claim(runId, 'c0', `w${winner}`)).text).toBe(claims[winner].text);
    expect(await api.logged('call.claimed')).toHaveLength(1);
  });

  test('simultaneous votes are all counted', async () => {
    await api.policy({ required_approvals: 4 });
    const { id } = await api.pause();
    await Promise.all(['reviewer', 'manager', 'admin', 'owner'].map((who) => api.decide(who, id, approve)));
    expect(await api.approval(id)).toMatchObject({ status: 'approved', approvals_so_far: 4 });
  });

  test.each(['a/b', 'a b?c#d', '100%', '%2F', '呼び出し'])(
    'a call with the id %s can be claimed',
    async (id) => {
      const { runId } = await approved([{ tool_call_id: id }]);
      expect((await api.claim(runId, id)).status).toBe(200);
    },
  );

  test('a result needs a claim, and the first one stands', async () => {
    const { runId, id } = await approved();
    const result = '{"ok":false,"output":{"paid":1.10}}';
    expect((await report(runId, result)).code).toBe('NOT_CLAIMED');
    await api.claim(runId);
    for (const _attempt of [1, 2]) expect((await report(runId, result)).status).toBe(200);
    expect((await report(runId, { ok: true })).code).toBe('CONFLICT');
    expect((await api.send('agent', 'GET', `/v1/runs/${runId}`)).text).toContain(result.slice(1));
    expect((await api.send('viewer', 'GET', `/v1/approvals/${id}/context`)).text).toContain('{"paid":1.10}');
  });

  test('a session holds one open pause', async () => {
    const session = { agent_id: 'bot', session_id: 's' };
    const earlier = await api.startRun(session);
    const { id, runId } = await api.pause([{}], session);
    expect((await api.send('agent', 'POST', '/v1/runs', session)).body).toMatchObject({
      status: 409,
      code: 'hitl_session_busy',
      run_id: runId,
    });
    for (const busy of [earlier.id, runId])
      expect((await api.submit(busy, [{ tool_call_id: 'next' }])).code).toBe('hitl_session_busy');
    expect((await (await api.newTenant()).pause([{}], session)).run.status).toBe('waiting_approval');

    await api.decide('admin', id, { action: 'reject' });
    expect((await api.startRun(session)).session_id).toBe('s');
  });

  test('a run that cannot wait has its gated calls denied at once', async () => {
    await api.tool('read');
    const { run, runId } = await api.pause([{}, { tool: 'read' }], { resumable: false });
    expect(run).toMatchObject({
      status: 'running',
      calls: [{ status: 'denied', source: 'policy', approval_id: null }, { status: 'allowed' }],
    });
    expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
    expect((await api.get('/v1/approvals')).total).toBe(0);
  });

  test.each([
    ['cancel', 'cancelled'],
    ['fail', 'failed'],
    ['complete', 'completed'],
  ])('after %s nothing is claimed or submitted, and the run stays %s', async (verb, status) => {
    const { runId } = await approved();
    for (const _attempt of [1, 2]) expect((await end(runId, verb)).body.status).toBe(status);
    expect((await end(runId, verb === 'fail' ? 'complete' : 'fail')).code).toBe('RUN_ENDED');
    expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
    expect((await api.submit(runId, [{ tool_call_id: 'next' }])).code).toBe('RUN_ENDED');
    expect(await api.logged(`run.${status}`)).toHaveLength(1);
  });

  test('a waiting run cannot complete, and failing it cancels what is pending', async () => {
    const { runId } = await api.pause();
    expect((await end(runId, 'complete')).code).toBe('CONFLICT');
    expect((await end(runId, 'fail')).body.calls).toMatchObject([{ status: 'cancelled' }]);
  });

  test('cancelling one approval cancels its whole turn', async () => {
    const { runId, ids } = await api.pause([{}, {}, {}]);
    await api.decide('admin', ids[0], approve);
    await api.decide('reviewer', ids[1], { action: 'cancel' });
    expect((await api.run(runId)).calls.map((call) => call.status)).toEqual([
      'approved',
      'cancelled',
      'cancelled',
    ]);
    expect((await api.claim(runId)).code).toBe('NOT_CLAIMABLE');
  });

  test('a person cancels a waiting run only with the role of one of its approvals', async () => {
    await api.policy({ approver_role: 'admin' });
    const { runId } = await api.pause();
    for (const who of ['viewer', 'manager']) expect((await end(runId, 'cancel', who)).code).toBe('FORBIDDEN');
    expect((await end(runId, 'cancel', 'admin')).body.status).toBe('cancelled');
  });

  test('a wait returns with the last decision, or with the run as it is when time is up', async () => {
    const { runId, ids } = await api.pause([{}, {}]);
    const waiting = api.get(`/v1/runs/${runId}?wait=50`, 'agent');
    await api.decide('admin', ids[0], approve);
    expect((await api.get(`/v1/runs/${runId}?wait=0.01`, 'agent')).status).toBe('waiting_approval');
    await api.decide('admin', ids[1], approve);
    expect((await waiting).status).toBe('running');
  });

  test('the largest turn is decided in the largest bulk', async () => {
    const { runId, ids } = await api.pause(Array.from({ length: 200 }, () => ({})));
    const bulk = (list: string[]) =>
      api.send('reviewer', 'POST', '/v1/approvals/bulk-decision', {
        ids: list,
        action: 'respond',
        feedback: 'No',
      });
    expect((await bulk([...ids, 'one more'])).status).toBe(400);
    expect((await bulk(ids)).body.results).toEqual(ids.map((id) => ({ id, ok: true, terminal: true })));
    expect((await api.run(runId)).status).toBe('running');
  });
});
