import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const HELPDESK = `persistent_state: true
tools:
  - { name: kb_search, input_schema: { type: object } }
  - name: ticket_close
    input_schema: { properties: { id: { maximum: 9007199254740993 } } }
policies:
  - { name: Payments, tool_pattern: pay, required_approvals: 2 }
agents:
  - name: bot
    tools:
      - kb_search
      - name: close
        tool_type: ticket_close
        hitl_config: { requires_human_approval: true, confirmation_prompt: Close it? }
`;

onEveryStore((api) => {
  test('warns of a schema that cannot be compiled, at its line', async () => {
    const config = 'tools:\n  - name: pay\n    input_schema: { type: Object }';
    const { warnings } = await api.must('admin', 'POST', '/v1/agent-configs?dry_run=true', config);
    expect(warnings).toMatchObject([
      { line: 3, message: expect.stringContaining('could not edit calls of pay') },
    ]);
  });

  const apply = (text: string, query = '', who = 'admin') =>
    api.send(who, 'POST', `/v1/agent-configs${query}`, text);
  const logged = async () => (await api.get('/v1/audit')).items.map((entry) => entry.action).reverse();

  test('an applied config gates calls, and is audited once however often it is applied', async () => {
    expect((await apply(HELPDESK)).body).toMatchObject({
      applied: true,
      agents: [{ id: 'bot' }],
      warnings: [],
    });
    expect((await apply(HELPDESK)).body).toMatchObject({ changes: [], gates: [] });
    expect(await logged()).toEqual(['tool.created', 'tool.created', 'policy.created', 'agent.created']);
    expect((await api.send('admin', 'GET', '/v1/tools/ticket_close')).text).toContain('9007199254740993');

    const { run, ids } = await api.pause([{ tool: 'kb_search' }, { tool: 'close' }]);
    expect(run.calls.map((call) => call.source)).toEqual([null, 'instance']);
    expect((await api.get(`/v1/approvals/${ids[1]}`)).confirmation_prompt).toBe('Close it?');
  });

  test('a dry run says which gates would open and close, and changes nothing', async () => {
    await apply(HELPDESK);
    const next = HELPDESK.replace('requires_human_approval: true', 'requires_human_approval: false').replace(
      'tool_pattern: pay',
      'tool_pattern: kb_search',
    );
    const { body } = await apply(next, '?dry_run=true');
    expect(body.gates.map((gate) => [gate.change, gate.agent_id, gate.tool])).toEqual([
      ['opens', 'bot', 'close'],
      ['opens', 'bot', 'ticket_close'],
      ['closes', 'bot', 'kb_search'],
      ['closes', null, 'kb_search'],
      ['changes', null, 'pay'],
    ]);
    expect(body.changes).toEqual([
      { kind: 'policy', name: 'Payments', change: 'updated' },
      { kind: 'agent', name: 'bot', change: 'updated' },
    ]);
    expect((await apply(next, '?dryrun=true')).status).toBe(400);
    expect(await logged()).toHaveLength(4);

    await apply(next);
    expect((await api.get('/v1/policies')).items).toMatchObject([{ tool_pattern: 'kb_search' }]);
  });

  test('one typo refuses all of it', async () => {
    const { status, body } = await apply(HELPDESK.replace('requires_human', 'require_human'));
    expect([status, body.code]).toEqual([422, 'INVALID_CONFIG']);
    expect(body.detail).toBe(
      'Line 14: Unknown key "require_human_approval". Did you mean "requires_human_approval"?',
    );
    expect(await logged()).toEqual([]);
  });

  test('registered tools count: a mandatory one needs persistent_state and warns of a trigger', async () => {
    await api.tool('wipe', { hitl_requirement: 'mandatory' });
    const config = {
      agents: [{ name: 'bot', tools: ['wipe'] }],
      triggers: [{ type: 'schedule', agent: 'bot' }],
    };
    expect((await apply(JSON.stringify(config))).body.detail).toMatch(/persistent_state.*wipe/);
    const { body } = await apply(JSON.stringify({ ...config, persistent_state: true }));
    expect(body.warnings).toMatchObject([{ path: '/triggers/0', message: expect.stringContaining('wipe') }]);
  });

  test('a policy whose name is stored twice is not guessed at', async () => {
    await api.policy({ name: 'Payments' });
    await api.policy({ name: 'Payments' });
    expect((await apply(HELPDESK)).body.detail).toMatch(/^Line 7: Several stored policies/);
  });

  test('only an admin applies or deletes', async () => {
    for (const who of ['agent', 'manager']) expect((await apply(HELPDESK, '', who)).status).toBe(403);
    await apply(HELPDESK);
    expect((await api.send('manager', 'DELETE', '/v1/agents/bot')).status).toBe(403);
    await api.must('admin', 'DELETE', '/v1/agents/bot');
    expect((await api.get('/v1/agents')).total).toBe(0);
  });
});
