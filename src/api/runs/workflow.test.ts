import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const GATE = { tool: 'workflow:gate' };
const TASK = {
  tool: 'workflow:human_task',
  args: {},
  input_schema: { type: 'object', required: ['limit'], properties: { limit: { type: 'integer' } } },
};

onEveryStore((api) => {
  test('a gate is mandatory whatever the config says, and its approval lets the run go on', async () => {
    await api.agents({ bot: [{ name: GATE.tool, hitl_config: { disable_human_approval: true } }] });
    const { id, runId } = await api.pause([GATE]);
    expect((await api.decide('reviewer', id, { action: 'approve' })).body.source).toBe('mandatory');
    expect((await api.claim(runId)).status).toBe(200);
  });

  test.each([GATE, TASK])('rejecting $tool fails the run and cancels the rest of its turn', async (step) => {
    const { id, runId } = await api.pause([step, {}]);
    await api.decide('reviewer', id, { action: 'reject' });
    expect(await api.run(runId)).toMatchObject({
      status: 'failed',
      error_code: 'GATE_REJECTED',
      calls: [{ status: 'rejected' }, { status: 'cancelled' }],
    });
  });

  test('a gate that expires counts as rejected', async () => {
    const { runId } = await api.pause([GATE]);
    api.advance(1440);
    expect(await api.run(runId)).toMatchObject({ status: 'failed', error_code: 'GATE_REJECTED' });
  });

  test.each([GATE, TASK])(
    'a config cannot give $tool a name under which it would not fail a run',
    async ({ tool }) => {
      await expect(api.agents({ bot: [{ name: 'sign_off', tool_type: tool }] })).rejects.toThrow(
        'its own name',
      );
    },
  );

  test.each([
    [{ action: 'edit', edited_args: { limit: 3 } }, { limit: 3 }],
    [{ action: 'approve', feedback: 'Three' }, 'Three'],
    [{ action: 'respond', feedback: 'Ask legal' }, 'Ask legal'],
  ])("%j gives a human task's output", async (decision, output) => {
    const { id, runId } = await api.pause([TASK]);
    await api.decide('reviewer', id, decision);
    expect(await api.run(runId)).toMatchObject({ status: 'running', calls: [{ output }] });
  });

  test("a human task's answer must fit the schema that it brought", async () => {
    const { id } = await api.pause([TASK]);
    for (const decision of [{ action: 'approve' }, { action: 'edit', edited_args: { limit: 'x' } }]) {
      const { body } = await api.decide('reviewer', id, decision);
      expect(body).toMatchObject({ code: 'INVALID_ARGS', errors: [{ path: '/limit' }] });
    }
    expect((await api.approval(id)).requested_action.schema).toEqual(TASK.input_schema);
  });
});
