import { AIMessage, ToolMessage, type BaseMessage, type ToolCall } from '@langchain/core/messages';
import { isCommand, type Command } from '@langchain/langgraph';
import { CountersignError } from '#core/answer.ts';

export type ToolResult = ToolMessage | Command;

/** Marks the result of a call whose run has ended. */
export const RUN_ENDED = 'countersign_run_ended';

export function lastOfModel(messages: BaseMessage[]): AIMessage | undefined {
  return messages.findLast((message) => AIMessage.isInstance(message));
}

export function idOf({ id, name }: ToolCall): string {
  if (!id) throw new Error(`The model's call of ${name} has no id, so it cannot be approved.`);
  return id;
}

export function failure(call: ToolCall, content: string, additional_kwargs = {}): ToolMessage {
  return new ToolMessage({
    tool_call_id: idOf(call),
    name: call.name,
    status: 'error',
    content,
    additional_kwargs,
  });
}

export function throwIfRunEnded(messages: BaseMessage[]): void {
  const results = messages.slice(messages.findLastIndex((message) => !ToolMessage.isInstance(message)) + 1);
  const ending = results.map(({ additional_kwargs }) => additional_kwargs[RUN_ENDED]).find(Boolean);
  if (typeof ending === 'string') throw new CountersignError('RUN_ENDED', ending);
}

export function addNotice(result: ToolResult, callId: string, notice: string): void {
  const update = isCommand(result) ? (result.update as { messages?: unknown } | undefined)?.messages : result;
  for (const message of [update].flat()) {
    if (!ToolMessage.isInstance(message) || message.tool_call_id !== callId) continue;
    const { content } = message;
    message.content =
      typeof content === 'string' ? `${notice}\n\n${content}` : [{ type: 'text', text: notice }, ...content];
  }
}
