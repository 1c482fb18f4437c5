import { AIMessage, ToolMessage } from '@langchain/core/messages';
import { fakeModel } from '@langchain/core/testing';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import { createAgent, tool } from 'langchain';
import { countersignMiddleware } from '#sdk/adapters/langchain.ts';
import { gateOptions, nextCalls, TERMS, toolsOf, type Played, type Script } from '../script.ts';

export function partsOf(script: Script) {
  const model = fakeModel();
  const heard: string[] = [];
  for (let turn = 0; turn <= script.turns.length; turn++) {
    model.respond((messages) => {
      heard.splice(0, Infinity, ...messages.filter((m) => ToolMessage.isInstance(m)).map((m) => m.text));
      const calls = nextCalls(script, heard.length);
      return new AIMessage({
        content: calls.length > 0 ? 'The customer asked for it.' : 'Done.',
        tool_calls: calls.map(({ id, name, text }) => ({ id, name, args: JSON.parse(text) })),
      });
    });
  }
  return {
    model,
    tools: toolsOf(script).map(({ work, ...fields }) => tool(work, fields)),
    checkpointer: SqliteSaver.fromConnString(`${script.log}.db`),
    options: { ...gateOptions(script), tools: TERMS },
    invoke: async (graph): Promise<Played> => {
      const input = script.resume ? null : { messages: [{ role: 'user', content: 'Go' }] };
      const config = { configurable: { thread_id: script.agent }, signal: script.signal };
      const { __interrupt__ } = await graph.invoke(input, config);
      return __interrupt__ ? { pause: __interrupt__[0].value } : { heard };
    },
  };
}

export function play(script: Script): Promise<Played> {
  const { options, invoke, ...parts } = partsOf(script);
  return invoke(createAgent({ ...parts, middleware: [countersignMiddleware(options)] }));
}
