import type { ModelMessage, StepResult, ToolSet } from 'ai';
import { CountersignError } from '#core/answer.ts';
import { Conversation } from '../flow/conversation.ts';
import { Gate, requireKnownTools, type GateOptions, type ToolTerms } from '../flow/gate.ts';
import type { Pause } from '../flow/turn.ts';
import { guardTool } from './ai-sdk-tool.ts';

const FRAMEWORK = 'the AI SDK';

export interface AiSdkOptions extends GateOptions {
  /** The conversation that "approve for this session" covers. By default, one generation. */
  session?: string;
  /** End the generation at a call that needs approval instead of waiting. Pass its result to `suspend`. */
  suspend?: boolean;
}

type Step = Pick<StepResult<ToolSet>, 'request' | 'response'> & { content: readonly { type: string }[] };

/** By the user's message that started the generation, which is the same object in each of its steps. */
type Conversations = WeakMap<object, Conversation>;

export function createGate(options: AiSdkOptions) {
  const gate = new Gate(options);
  const conversations: Conversations = new WeakMap();
  const paused = new WeakMap<object, { conversation: Conversation; messages: ModelMessage[] }>();

  function conversationOf(messages: ModelMessage[]): Conversation {
    let conversation = conversations.get(requestOf(messages));
    if (!conversation)
      conversations.set(requestOf(messages), (conversation = new Conversation(gate, options.session)));
    return conversation;
  }

  return {
    /** Settings to spread into `generateText`, `streamText` or an agent: the tools, behind the gate. */
    settings<Tools extends ToolSet>(tools: Tools, terms: { [Name in keyof Tools]?: ToolTerms } = {}) {
      requireKnownTools(terms, Object.keys(tools));
      const guarded = new Map(
        Object.entries(tools).flatMap(([name, tool]) =>
          tool.execute
            ? [
                [
                  name,
                  guardTool(name, tool, Object.hasOwn(terms, name) ? terms[name] : undefined, conversationOf),
                ] as const,
              ]
            : [],
        ),
      );
      return {
        tools: {
          ...tools,
          ...Object.fromEntries([...guarded].map(([name, { tool }]) => [name, tool])),
        } as Tools,

        async toolApproval({ toolCall, messages, toolsContext }: ApprovalQuestion) {
          const { toolName, toolCallId, input } = toolCall;
          const context = (toolsContext as Record<string, unknown> | undefined)?.[toolName];
          const call =
            options.suspend &&
            (await guarded.get(toolName)?.propose(input, { toolCallId, messages, context }));
          const conversation = conversationOf(messages);
          if (!call || !(await conversation.mustPause(call))) return undefined;
          paused.set(toolCall, { conversation, messages });
          return 'user-approval' as const;
        },

        /** The framework hands a tool's error to the model and goes on. A cancelled run must stop instead. */
        prepareStep({ steps }: { steps: readonly Pick<Step, 'content'>[] }): undefined {
          for (const part of steps.at(-1)?.content ?? []) {
            if ('error' in part && part.error instanceof CountersignError) throw part.error;
          }
        },
      };
    },

    /** Hands a generation that stopped for approval to the reviewers. `undefined` where it has finished. */
    async suspend(result: {
      steps: readonly Step[] | PromiseLike<readonly Step[]>;
    }): Promise<Pause | undefined> {
      const step = (await result.steps).at(-1);
      const calls = (step?.content ?? []).flatMap((part) =>
        part.type === 'tool-approval-request' && 'toolCall' in part
          ? [part.toolCall as ApprovalQuestion['toolCall']]
          : [],
      );
      if (!step || !calls[0]) return undefined;
      const before = paused.get(calls[0]);
      if (!before) throw new Error('This generation was not paused by this gate.');
      const state = JSON.stringify([...before.messages, ...step.response.messages], bytesAsBase64);
      return before.conversation.suspend(
        calls.map((call) => call.toolCallId),
        FRAMEWORK,
        state,
      );
    },

    /** Waits for the decisions, in any process, and gives the `messages` to generate from. */
    async resume(runId: string, { signal }: { signal?: AbortSignal } = {}): Promise<ModelMessage[]> {
      const restore = (saved: string) => JSON.parse(saved) as ModelMessage[];
      const resumed = await Conversation.resume(gate, runId, { framework: FRAMEWORK, signal, restore });
      const { state: messages, conversation, callIds } = resumed;
      conversations.set(requestOf(messages), conversation);

      // This only lets each call reach its wrapper, which runs or skips it as the server says.
      const asked = messages.findLast((message) => message.role === 'assistant')?.content;
      const content = (Array.isArray(asked) ? asked : []).flatMap((part) =>
        part.type === 'tool-approval-request' && callIds.includes(part.toolCallId)
          ? { type: 'tool-approval-response' as const, approvalId: part.approvalId, approved: true }
          : [],
      );
      return [...messages, { role: 'tool', content }];
    },
  };
}

interface ApprovalQuestion {
  toolCall: { toolCallId: string; toolName: string; input: unknown };
  messages: ModelMessage[];
  toolsContext: unknown;
}

function requestOf(messages: ModelMessage[]): object {
  return messages.findLast(({ role }) => role === 'user') ?? messages[0] ?? messages;
}

/** The framework takes a file's content as bytes or as base64, and only the latter survives JSON. */
function bytesAsBase64(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  const bytes = original instanceof ArrayBuffer ? new Uint8Array(original) : original;
  return bytes instanceof Uint8Array ? Buffer.from(bytes).toString('base64') : value;
}
