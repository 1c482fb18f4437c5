import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const REQUIREMENTS = ['never', 'default_on', 'mandatory'];
const SETTINGS = [
  // requires, mandate, disable, and the source for each requirement
  [false, false, false, [null, 'tool_default', 'mandatory']],
  [false, false, true, [null, null, 'mandatory']],
  [true, false, false, ['instance', 'tool_default', 'mandatory']],
  [true, false, true, ['instance', 'instance', 'mandatory']],
  [false, true, false, ['policy', 'policy', 'mandatory']],
  [false, true, true, ['policy', 'policy', 'mandatory']],
  [true, true, false, ['policy', 'policy', 'mandatory']],
  [true, true, true, ['policy', 'policy', 'mandatory']],
] as const;

onEveryStore((api) => {
  const sourcesOf = async (calls: object[], run = {}) =>
    (await api.pause(calls, run)).run.calls.map((call) => call.source);

  test.each(SETTINGS)(
    'requires %s, mandate %s, disable %s: %j',
    async (requires, mandate, disable, sources) => {
      const hitl_config = {
        requires_human_approval: requires,
        mandate_human_approval: mandate,
        disable_human_approval: disable,
      };
      for (const name of REQUIREMENTS) await api.tool(name, { hitl_requirement: name });
      await api.agents({ bot: REQUIREMENTS.map((name) => ({ name, hitl_config })) });
      const calls = REQUIREMENTS.map((tool) => ({ tool }));

      const { run } = await api.pause(calls);
      expect(run.calls).toMatchObject(
        sources.map((source) => ({
          source,
          status: source ? 'pending' : 'allowed',
          approval_id: source ? expect.any(String) : null,
        })),
      );
      expect(await sourcesOf(calls.map((call) => ({ ...call, require_approval: true })))).toEqual(
        sources.map((source) => source ?? 'instance'),
      );
      await api.policy();
      expect(await sourcesOf(calls)).toEqual(['policy', 'policy', 'mandatory']);
    },
  );

  test('an MCP tool pauses unless it is read-only, and no config opts out of that', async () => {
    await api.tool('write', { source: 'mcp' });
    await api.tool('read', { source: 'mcp', read_only: true });
    await api.tool('peer', { source: 'a2a' });
    await api.agents({ bot: [{ name: 'write', hitl_config: { disable_human_approval: true } }] });
    expect(await sourcesOf([{ tool: 'write' }, { tool: 'read' }, { tool: 'peer' }])).toEqual([
      'policy',
      null,
      null,
    ]);
  });

  test('a tool that nobody registered pauses with the default terms, and cannot bring a schema', async () => {
    await api.tool('pay');
    const { ids } = await api.pause([{ tool: 'Pay', input_schema: { type: 'object' } }]);
    const approval = await api.approval(ids[0]);
    expect(approval).toMatchObject({
      agent_id: 'bot',
      status: 'pending',
      source: 'policy',
      policy: null,
      risk: 'medium',
      revision: 1,
      requested_action: { tool: 'Pay', display_name: 'Pay', args: { amount: 5 }, schema: null },
      confirmation_prompt: 'Confirm action?',
      approver_role: 'reviewer',
      assignee_role: 'reviewer',
      approvals_so_far: 0,
      required_approvals: 1,
      decisions: [],
    });
    expect(Date.parse(approval.expires_at) - Date.parse(approval.created_at)).toBe(1440 * 60_000);
  });

  test('the same tool is gated for one agent and open for another', async () => {
    await api.tool('pay', { display_name: 'Pay', risk: 'high' });
    const hitl_config = { requires_human_approval: true, confirmation_prompt: 'Pay this?' };
    await api.agents({ bot: [{ name: 'pay', hitl_config }], trusted: ['pay'] });
    for (const agent_id of ['trusted', 'unconfigured'])
      expect(await sourcesOf([{}], { agent_id })).toEqual([null]);

    const { id } = await api.pause([{ reasoning_summary: 'It is due.' }]);
    expect(await api.approval(id)).toMatchObject({
      risk: 'high',
      confirmation_prompt: 'Pay this?',
      reasoning_summary: 'It is due.',
      requested_action: { display_name: 'Pay', schema: { type: 'object' } },
    });
  });

  test("a second name is no way round a tool's gate, its alias's gate or a policy", async () => {
    await api.tool('wipe', { hitl_requirement: 'mandatory' });
    for (const name of ['close', 'refund']) await api.tool(name);
    await api.policy({ tool_pattern: 'refund' });
    await api.agents({
      bot: [
        { name: 'tidy', tool_type: 'wipe' },
        { name: 'repay', tool_type: 'refund' },
        { name: 'finish', tool_type: 'close', hitl_config: { requires_human_approval: true } },
      ],
    });
    expect(await sourcesOf(['tidy', 'repay', 'finish', 'close'].map((tool) => ({ tool })))).toEqual([
      'mandatory',
      'policy',
      'instance',
      'instance',
    ]);
  });

  test("one tenant's tools and policies do not reach another's gate", async () => {
    const other = await api.newTenant();
    await api.tool('pay');
    await other.policy({ required_approvals: 3 });
    expect(await sourcesOf([{}])).toEqual([null]);
    expect((await other.approval((await other.pause()).id)).requested_action.schema).toBeNull();
  });
});
