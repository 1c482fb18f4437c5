import {
  getCurrentSpan,
  invokeFunctionTool,
  RunState,
  type Agent,
  type FunctionTool,
  type RunContext,
  type RunToolApprovalItem,
} from '@openai/agents';
import { parseJson } from '#core/json/parse.ts';
import { isObject, type JsonObject } from '#core/json/value.ts';
import { messageOf } from '#core/text/message-of.ts';
import { Conversation } from '../flow/conversation.ts';
import { asksForApproval, Gate, requireKnownTools, type GateOptions, type ToolTerms } from '../flow/gate.ts';
import { NotRun } from '../flow/not-run.ts';
import type { Pause } from '../flow/turn.ts';
import { plainArguments, toArguments } from '../flow/values.ts';

const FRAMEWORK = 'OpenAI Agents';
/** A tool catches its own errors. They show only as this output, or on its span while tracing is on. */
const DEFAULT_FAILURE = 'An error occurred while running the tool. Please try again.';

export interface OpenAiAgentsOptions<Context> extends GateOptions {
  /** The conversation that "approve for this session" covers. By default, one call of `run`. */
  session?: string | ((context: Context) => string);
  /** End the run at a call that needs approval instead of waiting. Pass its result to `suspend`. */
  suspend?: boolean;
}

/* oxlint-disable typescript/no-explicit-any -- the framework's own bounds for "any tool" and "any agent" */
type AnyTool = FunctionTool<any, any, any>;
type AnyAgent = Agent<any, any>;
/* oxlint-enable typescript/no-explicit-any */

interface Interruptible {
  interruptions?: RunToolApprovalItem[];
  runContext: object;
  state: { toString(): string };
}

export function createGate<Context = unknown>(options: OpenAiAgentsOptions<Context>) {
  const gate = new Gate(options);
  const conversations = new WeakMap<object, Conversation>();

  function conversationOf(run: RunContext): Conversation {
    let conversation = conversations.get(run);
    if (!conversation) {
      const { session } = options;
      conversation = new Conversation(
        gate,
        typeof session === 'function' ? session(run.context as Context) : session,
      );
      conversations.set(run, conversation);
    }
    return conversation;
  }

  function guardTool<Tool extends AnyTool>(tool: Tool, own: ToolTerms | undefined): Tool {
    if (tool.type !== 'function')
      throw new Error(`Countersign gates function tools, and ${tool.name} is not one.`);
    const terms = {
      description: tool.description,
      input_schema: tool.parameters as unknown as JsonObject,
      ...own,
    };

    async function propose(run: RunContext, args: JsonObject, id: string | undefined) {
      if (!id) throw new Error(`A call of ${tool.name} has no id, so it cannot be approved.`);
      const input = toArguments(args);
      const requireApproval =
        (await asksForApproval(own, input)) || (await tool.needsApproval(run, input, id));
      return { id, tool: tool.name, terms, args, requireApproval };
    }

    const invoke: AnyTool['invoke'] = async (run, input, details) => {
      try {
        const call = propose(run, readArguments(input), details?.toolCall?.callId);
        const permit = await conversationOf(run).take(call, details?.signal);
        const output: unknown = await permit.run(
          (args) =>
            invokeFunctionTool({
              tool,
              runContext: run,
              input: JSON.stringify(plainArguments(args)),
              details,
            }),
          (output) => ({ ok: output !== DEFAULT_FAILURE && !getCurrentSpan()?.error, output }),
        );
        return permit.notice && !tool.outputSchema ? withNotice(output, permit.notice) : output;
      } catch (error) {
        if (!(error instanceof NotRun)) throw error;
        // As the framework does for its own rejections: only the tool can put one into its output schema.
        if (!tool.outputSchema) return error.message;
        if (tool.errorFunction) return tool.errorFunction(run, error, details) as unknown;
        throw error;
      }
    };
    const needsApproval: AnyTool['needsApproval'] = async (run, input, id) =>
      options.suspend === true && conversationOf(run).mustPause(await propose(run, toArguments(input), id));

    // The timeout moves inside, so that it bounds the tool and not the reviewer.
    return { ...tool, invoke, needsApproval, timeoutMs: undefined };
  }

  return {
    /** The same tools, behind the gate. A tool's own `needsApproval` now asks Countersign's reviewers. */
    tools<Tool extends AnyTool>(tools: Tool[], terms: Record<string, ToolTerms> = {}): Tool[] {
      requireKnownTools(
        terms,
        tools.map(({ name }) => name),
      );
      return tools.map((tool) =>
        guardTool(tool, Object.hasOwn(terms, tool.name) ? terms[tool.name] : undefined),
      );
    },

    /** Hands an interrupted run to the reviewers. `undefined` where the run has finished. */
    async suspend({ interruptions = [], runContext, state }: Interruptible): Promise<Pause | undefined> {
      if (interruptions.length === 0) return undefined;
      return conversationOf(runContext as RunContext).suspend(
        interruptions.map(callIdOf),
        FRAMEWORK,
        state.toString(),
      );
    },

    /** Waits for the decisions, in any process, and gives the state to pass to `run`. */
    async resume<A extends AnyAgent>(agent: A, runId: string, { signal }: { signal?: AbortSignal } = {}) {
      const restore = (saved: string) => RunState.fromString<Context, A>(agent, saved);
      const { conversation, state } = await Conversation.resume(gate, runId, {
        framework: FRAMEWORK,
        signal,
        restore,
      });
      conversations.set(state._context, conversation);
      // This only lets each call reach its wrapper, which runs or skips it as the server says.
      for (const interruption of state.getInterruptions()) state.approve(interruption);
      return state;
    },
  };
}

function callIdOf({ rawItem }: RunToolApprovalItem): string {
  return 'callId' in rawItem ? rawItem.callId : String(rawItem.id);
}

function readArguments(input: string): JsonObject {
  try {
    const args = parseJson(input);
    if (isObject(args)) return plainArguments(args);
    throw new TypeError('They are not an object');
  } catch (error) {
    if (error instanceof NotRun) throw error;
    throw new NotRun('unusable_arguments', `${messageOf(error)}.`);
  }
}

function withNotice(output: unknown, notice: string): unknown {
  const parts = [output].flat();
  const isContent = (part: unknown) =>
    isObject(part) && ['text', 'image', 'file'].includes(part.type as string);
  if (parts.length > 0 && parts.every(isContent)) return [{ type: 'text', text: notice }, ...parts];
  return `${notice}\n\n${typeof output === 'string' ? output : (JSON.stringify(output) ?? '')}`;
}
