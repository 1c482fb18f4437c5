import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const CONFIG = `
persistent_state: true
tools:
  - { name: wire, hitl_requirement: mandatory, input_schema: {} }
  - { name: mail, hitl_requirement: default_on, input_schema: {} }
  - { name: read, input_schema: {} }
policies: [{ name: Careful, agent_id: careful, tool_pattern: read }]
agents:
  - name: bold
    tools:
      - { name: wire, hitl_config: { disable_human_approval: true } }
      - { name: mail, hitl_config: { disable_human_approval: true } }
      - { name: send, tool_type: mail }
`;

onEveryStore((api) => {
  test('every cell says what a real call then meets', async () => {
    await api.must('admin', 'POST', '/v1/agent-configs', CONFIG);
    const { items, agent_ids } = await api.get('/v1/gates', 'viewer');
    expect(agent_ids).toEqual(['bold', 'careful']);
    expect(items.map(({ name }) => name)).toEqual(['mail', 'read', 'send', 'wire']);

    for (const { name, cells } of items) {
      expect(cells).toHaveLength(3);
      for (const { agent_id, source } of cells) {
        const { run } = await api.pause([{ tool: name }], { agent_id: agent_id ?? 'stranger' });
        expect([name, agent_id, run.calls[0].source]).toEqual([name, agent_id, source]);
      }
    }
    expect(items[3].cells[0].ignored).toEqual(['opt-out ignored: the tool is mandatory']);
  });

  test('pages, and narrows to a tool and an agent', async () => {
    await api.must('admin', 'POST', '/v1/agent-configs', CONFIG);
    const first = await api.get('/v1/gates?limit=3');
    expect((await api.get(`/v1/gates?cursor=${first.next_cursor}`)).items).toMatchObject([{ name: 'wire' }]);
    expect((await api.get('/v1/gates?q=%20REA&agent_id=careful')).items).toMatchObject([
      { name: 'read', cells: [{ source: 'policy' }, { agent_id: null, source: null }] },
    ]);
  });
});
