import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

onEveryStore((api) => {
  /** Five approvals, oldest first: `a` to `d` are pending, and `done` is approved. */
  async function fill() {
    await api.policy({ tool_pattern: 'wire', risk: 'critical', required_approvals: 2, sla_minutes: 600 });
    await api.policy({ tool_pattern: 'mail', risk: 'low', sla_minutes: 10, escalate_to_role: 'owner' });
    const { ids, runId } = await api.pause([{}, { tool: 'wire' }]);
    api.advance(1);
    const c = (await api.pause([{ tool: 'mail' }], { agent_id: 'other' })).id;
    const [d, done] = (await api.pause([{}, {}], { agent_id: 'other' })).ids;
    for (const id of [ids[1], done]) await api.decide('admin', id, { action: 'approve' });
    api.advance(5);
    const names = { [ids[0]]: 'a', [ids[1]]: 'b', [c]: 'c', [d]: 'd', [done]: 'done' };
    return { runId, namesOf: (items) => items.map(({ id }) => names[id]).join(' ') };
  }

  test('every filter and sort gives the same approvals whole, page by page and as a selection', async () => {
    const { runId, namesOf } = await fill();
    const cases = [
      ['', 'done d c b a'],
      ['sort=oldest', 'a b c d done'],
      ['status=pending', 'c b a d'],
      ['status=pending&sort=risk', 'b a d c'],
      ['status=pending&sort=newest', 'd c b a'],
      ['status=approved', 'done'],
      ['status=decided', 'done'],
      ['status=rejected', ''],
      [`run_id=${runId}`, 'b a'],
      ['agent_id=other&status=pending', 'c d'],
      ['tool=pay', 'done d a'],
      ['risk=critical', 'b'],
      ['q=OTH&tool=pay', 'done d'],
      ['view=mine', 'a d'],
      ['view=mine', 'b a d', 'admin2'],
      ['view=mine', 'c b a d', 'owner'],
      ['view=mine', '', 'viewer'],
      ['view=waiting', 'c b'],
      ['view=waiting&q=wire', 'b', 'admin-key'],
      ['view=escalated', 'c'],
    ];
    for (const [query, expected, who = 'admin'] of cases) {
      const whole = await api.get(`/v1/approvals?${query}`, who);
      expect([query, namesOf(whole.items), whole.total]).toEqual([query, expected, whole.items.length]);
      expect(namesOf((await api.get(`/v1/approvals/selection?${query}`, who)).items)).toBe(expected);

      const paged = [];
      for (let cursor = ''; cursor !== null;) {
        const page = await api.get(`/v1/approvals?${query}&limit=2${cursor && `&cursor=${cursor}`}`, who);
        expect(page.total).toBe(whole.total);
        paged.push(...page.items);
        cursor = page.next_cursor;
      }
      expect(paged).toEqual(whole.items);
    }
    expect(namesOf((await api.get('/v1/approvals?status=pending&offset=1&limit=2')).items)).toBe('b a');
  });

  test('a cursor skips nothing when the page before it is decided', async () => {
    const { ids } = await api.pause([{}, {}, {}]);
    const { next_cursor } = await api.get('/v1/approvals?status=pending&limit=1');
    await api.decide('admin', ids[0], { action: 'reject' });
    const { items } = await api.get(`/v1/approvals?status=pending&cursor=${next_cursor}`);
    expect(items.map(({ id }) => id)).toEqual(ids.slice(1));
  });

  test.each([
    'limit=201',
    'limit=0',
    'limit=x',
    'cursor=x',
    'status=pending&cursor=1',
    'status=open',
    'risk=HUGE',
  ])('refuses %s', async (query) => {
    expect((await api.send('admin', 'GET', `/v1/approvals?${query}`)).status).toBe(400);
  });

  test('a search finds the start of any word, and reads nothing as syntax', async () => {
    await api.policy({ required_approvals: 2 });
    const args = {
      order: 'ord_1001',
      to: ['Zoë Müller'],
      note: '請求書を送る',
      n: JSON.rawJSON('9007199254740993'),
    };
    const { id } = await api.pause([{ tool: 'sendInvoice', args }, {}]);
    await api.decide('admin', id, { action: 'edit', edited_args: { ...args, city: 'Oslo' } });
    const found = async (q: string) =>
      (await api.get(`/v1/approvals?q=${encodeURIComponent(q)}`)).items.map((item) => item.id);

    for (const q of [
      'ORD_1001',
      ' zoe  mull ',
      'invoice',
      'sendinv',
      '求書',
      '9007199254740993',
      'oslo',
      `"zoë'*`,
    ])
      expect([q, await found(q)]).toEqual([q, [id]]);
    for (const q of ['ord_1002', 'zoe OR pay', 'zoe | pay', '%', '_', '\u0000', '!:*'])
      expect([q, await found(q)]).toEqual([q, []]);
  });

  test('large approvals end a page early, or are abridged on request', async () => {
    const large = { args: { text: 'x'.repeat(1_000_000) } };
    for (const _run of [1, 2]) await api.pause(Array.from({ length: 5 }, () => large));
    const first = await api.get('/v1/approvals');
    const rest = await api.get(`/v1/approvals?cursor=${first.next_cursor}`);
    expect([first.items.length, rest.items.length, rest.next_cursor]).toEqual([9, 1, null]);

    const { items } = await api.get('/v1/approvals?abridge=true');
    expect(items.map((item) => [item.abridged, item.requested_action.args])).toEqual(
      Array(10).fill([true, {}]),
    );
  });

  test('the summary and the groups count what is pending', async () => {
    const { runId } = await fill();
    expect(await api.get('/v1/approvals/summary')).toEqual({
      counts: { mine: 2, waiting: 2, escalated: 1, all: 4 },
      tools: ['mail', 'pay', 'wire'],
      agents: ['bot', 'other'],
    });
    expect(await api.get('/v1/approvals/groups?by=tool')).toMatchObject({
      total: 3,
      items: [{ key: 'pay', count: 2 }, { key: 'wire', risk: 'critical' }, { key: 'mail' }],
    });
    expect((await api.get('/v1/approvals/groups?by=run_id&agent_id=bot')).items).toMatchObject([
      { key: runId, count: 2, tool_count: 2, risk: 'critical' },
    ]);

    const other = await api.newTenant();
    expect(await other.get('/v1/approvals/summary')).toMatchObject({ counts: { all: 0 }, tools: [] });
    for (const path of ['groups?by=tool', 'selection', `selection?run_id=${runId}`])
      expect((await other.get(`/v1/approvals/${path}`)).items).toEqual([]);
  });

  test('the context has its batch, duplicates, precedents and activity', async () => {
    const earlier = await api.pause([{}, { args: { amount: 1 } }, { args: { amount: 2 } }]);
    await api.decide('admin', earlier.ids[0], { action: 'reject', feedback: 'Too much' });
    await api.decide('admin', earlier.ids[1], { action: 'approve' });
    await api.decide('admin', earlier.ids[2], { action: 'edit', edited_args: { amount: 3 } });
    const { ids, runId } = await api.pause([{}, { tool: 'mail' }]);
    await api.must('agent', 'POST', `/v1/runs/${runId}/cancel`);

    expect(await api.get(`/v1/approvals/${ids[0]}/context`, 'viewer')).toMatchObject({
      batch: [{ id: ids[1] }],
      duplicates: [{ id: earlier.id, status: 'rejected' }],
      similar: { approved: 1, edited: 1, declined: 1, expired: 0 },
      decline_reasons: ['Too much'],
      activity: ['approval.required', 'approval.resolved', 'run.cancelled'].map((action) => ({ action })),
    });
  });

  test('a batch is listed in the order that it was submitted', async () => {
    const { ids } = await api.pause(Array.from({ length: 12 }, () => ({})));
    const { batch } = await api.get(`/v1/approvals/${ids[0]}/context`);
    expect(batch.map(({ id }) => id)).toEqual(ids.slice(1));
  });
});
