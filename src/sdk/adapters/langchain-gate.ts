import { createHash, randomUUID } from 'node:crypto';
import { ToolMessage, type AIMessage, type BaseMessage, type ToolCall } from '@langchain/core/messages';
import { isStructuredTool, type StructuredToolInterface } from '@langchain/core/tools';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import { interrupt, isCommand, isGraphBubbleUp, type LangGraphRunnableConfig } from '@langchain/langgraph';
import type { JsonObject } from '#core/json/value.ts';
import { messageOf } from '#core/text/message-of.ts';
import { asksForApproval, Gate, type GateOptions, type ToolTerms } from '../flow/gate.ts';
import { NotRun } from '../flow/not-run.ts';
import type { Turn } from '../flow/turn.ts';
import { plainArguments, refuseRounded, toArguments } from '../flow/values.ts';
import { addNotice, failure, idOf, lastOfModel, type ToolResult } from './langchain-messages.ts';

export interface LangChainOptions extends GateOptions {
  /** Terms by tool name. */
  tools?: Record<string, ToolTerms>;
  /** Interrupt the graph instead of waiting. `invoke(null, config)` on the same thread resumes it. */
  suspend?: boolean;
}

type Config = Pick<LangGraphRunnableConfig, 'configurable' | 'signal'>;

/** Turns a graph's messages into turns of the shared flow. */
export class GraphGate {
  readonly #gate: Gate;
  readonly #options: LangChainOptions;
  readonly #terms: Map<string, ToolTerms>;
  readonly #declared = new WeakSet<object>();
  readonly #names = new Set<string>();
  /** Each invocation reads its own copy of the model's message, so two resumes never share a turn. */
  readonly #turns = new WeakMap<AIMessage, Promise<Turn>>();

  constructor(options: LangChainOptions) {
    this.#gate = new Gate(options);
    this.#options = options;
    this.#terms = new Map(Object.entries(options.tools ?? {}));
  }

  requireResumable(config: Config): void {
    if (this.#options.suspend && !threadOf(config))
      throw new Error(
        '`suspend` needs a way to resume: give the graph a checkpointer, and invoke it with a thread_id.',
      );
  }

  async declare(tools: readonly object[]): Promise<void> {
    const fresh = tools.filter((tool) => !this.#declared.has(tool));
    await Promise.all(
      fresh.map(async (tool) => {
        if (!isStructuredTool(tool as never)) return;
        const { name, description, schema } = tool as StructuredToolInterface;
        const input_schema = toJsonSchema(schema) as JsonObject;
        await this.#gate.declare({ name, terms: { description, input_schema, ...this.#terms.get(name) } });
        this.#declared.add(tool);
        this.#names.add(name);
      }),
    );
  }

  async suspendWhileWaiting(messages: BaseMessage[], config: Config, callId?: string): Promise<void> {
    if (!this.#options.suspend) return;
    const turn = await this.#turnOf(messages, config);
    // A resume carries no decision, so a stale or forged one only asks the server again.
    while (callId ? turn.holds(callId) : turn.run.status === 'waiting_approval') interrupt(turn.pause);
  }

  async execute(
    messages: BaseMessage[],
    call: ToolCall,
    config: Config,
    run: (call: ToolCall) => Promise<ToolResult>,
  ) {
    const id = idOf(call);
    const args = toArguments(call.args);
    const rounded = refuseRounded(args);
    if (rounded) return failure(call, rounded.message);
    await this.suspendWhileWaiting(messages, config, id);
    const turn = await this.#turnOf(messages, config);
    const waiting = {
      signal: config.signal,
      onPause: this.#gate.onPause,
      keepOnAbort: Boolean(threadOf(config)),
    };
    const permit = await turn.take({ id, args }, waiting).catch((error: unknown) => {
      if (error instanceof NotRun) return error;
      throw error;
    });
    if (permit instanceof NotRun) return failure(call, permit.message);

    const result = await permit
      .run(
        (final) => run({ ...call, args: plainArguments(final) }),
        (done) => (isCommand(done) ? { ok: true } : { ok: done.status !== 'error', output: done.content }),
      )
      .catch((error: unknown) => {
        // The model hears of a tool's failure, as it does in an agent without middleware.
        if (isGraphBubbleUp(error) || config.signal?.aborted) throw error;
        return failure(call, messageOf(error));
      });
    if (permit.notice) addNotice(result, id, permit.notice);
    return result;
  }

  #turnOf(messages: BaseMessage[], config: Config): Promise<Turn> {
    const message = lastOfModel(messages);
    if (!message) throw new Error('Countersign found no message of the model that asks for tools.');
    let turn = this.#turns.get(message);
    if (!turn) this.#turns.set(message, (turn = this.#submit(message, messages, config)));
    return turn;
  }

  async #submit(message: AIMessage, messages: BaseMessage[], config: Config): Promise<Turn> {
    const answered = messages
      .slice(messages.lastIndexOf(message))
      .filter((later) => ToolMessage.isInstance(later));
    // `extract-…` is how an agent hands over its structured response, unless a real tool has that name.
    const isTool = (name: string) => !name.startsWith('extract-') || this.#names.has(name);
    const open = (message.tool_calls ?? []).filter(
      ({ id, name, args }) =>
        isTool(name) && !refuseRounded(args) && !answered.some(({ tool_call_id }) => tool_call_id === id),
    );
    const calls = await Promise.all(
      open.map(async (call) => ({
        id: idOf(call),
        tool: call.name,
        args: toArguments(call.args),
        requireApproval: await asksForApproval(this.#terms.get(call.name), call.args),
        reasoning: message.text,
      })),
    );

    // With a checkpointer, any process that picks the thread up arrives at the same run.
    const thread = threadOf(config);
    const identity = [
      this.#gate.agent,
      thread,
      message.id,
      message.tool_calls?.map(({ id, name, args }) => [id, name, args]),
    ];
    return this.#gate.submit(calls, {
      runId:
        thread && `run_${createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 32)}`,
      session: sessionOf(messages, config),
      signal: config.signal,
      whenBusy: this.#options.suspend ? 'throw' : 'queue',
    });
  }
}

const requests = new WeakMap<BaseMessage, string>();

/** The thread, or without one this invocation, which its user's message stands for. */
function sessionOf(messages: BaseMessage[], { configurable }: Config): string | undefined {
  if (configurable?.thread_id !== undefined) return String(configurable.thread_id);
  const request = messages.findLast(({ type }) => type === 'human');
  if (request && !requests.has(request)) requests.set(request, `ses_${randomUUID()}`);
  return request && requests.get(request);
}

/** The id of the thread, if a checkpointer keeps it. This is the key that `interrupt` itself looks for. */
function threadOf({ configurable }: Config): string | undefined {
  return configurable?.__pregel_checkpointer && configurable.thread_id !== undefined
    ? String(configurable.thread_id)
    : undefined;
}
