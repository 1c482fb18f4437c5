import type { BaseMessage, ToolCall } from '@langchain/core/messages';
import type { StructuredToolInterface } from '@langchain/core/tools';
import { Command, isCommand, type LangGraphRunnableConfig } from '@langchain/langgraph';
import { createMiddleware } from 'langchain';
import { hasCode } from '../client/connection.ts';
import { requireKnownTools } from '../flow/gate.ts';
import { refuseRounded } from '../flow/values.ts';
import { GraphGate, type LangChainOptions } from './langchain-gate.ts';
import { failure, lastOfModel, RUN_ENDED, throwIfRunEnded, type ToolResult } from './langchain-messages.ts';

export type { LangChainOptions };

/** For `createAgent`. List it first, so that no other middleware stands between the model and the gate. */
export function countersignMiddleware(options: LangChainOptions) {
  const gate = new GraphGate(options);
  return createMiddleware({
    name: 'Countersign',
    async wrapModelCall(request, handler) {
      gate.requireResumable(request.runtime);
      throwIfRunEnded(request.state.messages);
      requireKnownTools(
        options.tools ?? {},
        request.tools.map(({ name }) => String(name)),
      );
      await gate.declare(request.tools);
      return handler(request);
    },
    async wrapToolCall(request, handler) {
      try {
        return await gate.execute(
          request.state.messages,
          request.toolCall,
          request.runtime,
          async (toolCall) => handler({ ...request, toolCall }),
        );
      } catch (error) {
        if (!hasCode(error, 'RUN_ENDED')) throw error;
        // The agent stops one step later, since a model refuses a thread with an unanswered call for good.
        return failure(request.toolCall, error.message, { [RUN_ENDED]: error.message });
      }
    },
  });
}

/** For a `StateGraph` of your own, in place of `ToolNode`. */
export function countersignToolNode(tools: StructuredToolInterface[], options: LangChainOptions) {
  requireKnownTools(
    options.tools ?? {},
    tools.map(({ name }) => name),
  );
  const gate = new GraphGate(options);

  return async ({ messages }: { messages: BaseMessage[] }, config: LangGraphRunnableConfig) => {
    gate.requireResumable(config);
    await gate.declare(tools);
    const calls = lastOfModel(messages)?.tool_calls ?? [];
    // The node runs again from its start on resume, so no call may run ahead of the pause.
    if (calls.some(({ args }) => !refuseRounded(args))) await gate.suspendWhileWaiting(messages, config);

    const run = async (call: ToolCall): Promise<ToolResult> => {
      const tool = tools.find(({ name }) => name === call.name);
      if (!tool) throw new Error(`There is no tool named ${call.name}.`);
      return (await tool.invoke({ ...call, type: 'tool_call' }, config)) as ToolResult;
    };
    const results = await Promise.all(calls.map((call) => gate.execute(messages, call, config, run)));
    if (!results.some(isCommand)) return { messages: results };
    return results.map((result) =>
      isCommand(result) ? result : new Command({ update: { messages: [result] } }),
    );
  };
}
