import { Command } from '@langchain/langgraph';
import { createAgent } from 'langchain';
import { expect, test } from 'vitest';
import { playElsewhere } from '../testing/desk.ts';
import { partsOf, play } from '../testing/frameworks/langchain.ts';
import { useDesk } from '../testing/use-desk.ts';
import { countersignMiddleware } from './langchain.ts';

const { desk } = useDesk();
const refund = ['refund', { order: 'A1', amount: 1 }];

function agentOf(script, more = {}) {
  const { model, tools, checkpointer, options } = partsOf(script);
  return {
    model,
    agent: createAgent({ model, tools, checkpointer, middleware: [countersignMiddleware(options)], ...more }),
  };
}

test('suspending without a checkpointer fails before the model is asked', async () => {
  const { model, agent } = agentOf(desk.script([[refund]], { suspend: true }), { checkpointer: undefined });
  await expect(agent.invoke({ messages: 'Go' })).rejects.toThrow('needs a way to resume');
  expect(model.callCount).toBe(0);
});

test('terms for a mistyped tool fail before the model is asked', async () => {
  const middleware = [
    countersignMiddleware({ agent: 'bot', client: desk.client, tools: { refnud: { risk: 'high' } } }),
  ];
  const { agent } = agentOf(desk.script([[refund]]), { middleware, checkpointer: undefined });
  await expect(agent.invoke({ messages: 'Go' })).rejects.toThrow('"refnud"');
});

test("a resume carries no decision: only the server's counts", async () => {
  const { agent } = agentOf(desk.script([[refund]], { suspend: true }));
  const config = { configurable: { thread_id: desk.agent } };
  const { __interrupt__: first } = await agent.invoke({ messages: 'Go' }, config);
  const resume = () => agent.invoke(new Command({ resume: { decisions: [{ type: 'approve' }] } }), config);
  expect((await resume()).__interrupt__[0].value).toEqual(first[0].value);
  expect(desk.ran()).toEqual([]);

  await desk.decide({ action: 'approve' });
  await resume();
  expect(desk.ran()).toEqual([refund]);
});

test('an agent that is killed while it waits in its process finds the same approval from its checkpoint', async () => {
  const script = desk.script([[refund]]);
  const first = playElsewhere('langchain', script);
  const [{ run_id }] = await desk.pending();
  await first.kill();
  await desk.decide({ action: 'approve' });
  expect(await play({ ...script, resume: run_id })).toEqual({ heard: ['refund done'] });
  expect(await desk.all()).toHaveLength(1);
});

test('without a checkpointer, a batch is decided and run in the process', async () => {
  const { agent } = agentOf(desk.script([[refund, refund], [refund]]), { checkpointer: undefined });
  const done = agent.invoke({ messages: 'Go' });
  await desk.pending(2);
  await desk.decide({ action: 'reject' });
  await desk.decide({ action: 'approve', scope: 'session' });
  await done;
  expect(desk.ran()).toEqual([refund, refund]);
});
