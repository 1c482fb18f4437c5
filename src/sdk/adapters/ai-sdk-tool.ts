import {
  asSchema,
  type JSONValue,
  type ModelMessage,
  type Tool,
  type ToolExecutionOptions,
  type ToolResultPart,
} from 'ai';
import { leavesOf, valueAt } from '#core/json/pointer.ts';
import { sameJson, type JsonObject } from '#core/json/value.ts';
import type { Conversation } from '../flow/conversation.ts';
import { asksForApproval, type ProposedCall, type ToolTerms } from '../flow/gate.ts';
import { NotRun } from '../flow/not-run.ts';
import type { Permit } from '../flow/permit.ts';
import { plainArguments, toArguments } from '../flow/values.ts';

type Options = ToolExecutionOptions<unknown>;
type ModelOutput = ToolResultPart['output'];

/** The framework has run the schema's transforms already, so an input may hold a `Date`. */
const asJson = (input: unknown) => toArguments(input, { allowToJson: true });

/** One tool of the AI SDK, behind the gate. */
export function guardTool(
  name: string,
  tool: Tool,
  own: ToolTerms | undefined,
  conversationOf: (messages: ModelMessage[]) => Conversation,
) {
  const schema = asSchema(tool.inputSchema);
  const notices = new WeakMap<object, string>();

  async function propose(input: unknown, options: Options): Promise<ProposedCall> {
    const { description, needsApproval } = tool;
    const requireApproval =
      (await asksForApproval(own, input)) ||
      (typeof needsApproval === 'function' ? await needsApproval(input, options) : needsApproval);
    const terms = {
      description: typeof description === 'string' ? description : undefined,
      input_schema: (await schema.jsonSchema) as JsonObject,
      ...own,
    };
    return { id: options.toolCallId, tool: name, terms, args: asJson(input), requireApproval };
  }

  async function permitFor(input: unknown, options: Options): Promise<Permit> {
    const permit = await conversationOf(options.messages).take(propose(input, options), options.abortSignal);
    if (permit.notice) notices.set(input as object, permit.notice);
    return permit;
  }

  /** Edited arguments pass the tool's schema like the model's, but must come out as the reviewer saw them. */
  async function finalInput(proposed: unknown, approved: JsonObject): Promise<unknown> {
    const args = plainArguments(approved);
    if (sameJson(asJson(proposed), args)) return proposed;
    const checked = (await schema.validate?.(args)) ?? { success: true, value: args };
    if (!checked.success)
      throw new NotRun(
        'unusable_arguments',
        `The reviewer's edit breaks its schema: ${checked.error.message}`,
      );
    const parsed = asJson(checked.value);
    if (
      [...leavesOf(args)].every(
        ([path, value]) => path.length === 0 || sameJson(value, valueAt(parsed, path)),
      )
    )
      return checked.value;
    throw new NotRun('unusable_arguments', "Its schema would change the reviewer's edit.");
  }

  async function* outputsOf(input: unknown, options: Options): AsyncGenerator {
    const permit = await permitFor(input, options);
    let output: unknown;
    try {
      const result: unknown = tool.execute?.(await finalInput(input, permit.args), options);
      for await (output of isAsyncIterable(result) ? result : [result]) yield output;
    } catch (error) {
      await permit.fail(error);
      throw error;
    }
    await permit.finish({ ok: true, output });
  }

  // The framework takes whatever a generator yields as a preliminary result, so only a generator stays one.
  const streams = Object.prototype.toString.call(tool.execute) === '[object AsyncGeneratorFunction]';
  const execute = streams
    ? outputsOf
    : async (input: unknown, options: Options) => (await Array.fromAsync(outputsOf(input, options))).at(-1);

  const toModelOutput: Tool['toModelOutput'] = async (result) => {
    const output = (await tool.toModelOutput?.(result)) ?? defaultOutput(result.output);
    const notice = notices.get(result.input as object);
    return notice ? withNotice(output, notice) : output;
  };

  return { propose, tool: { ...tool, execute, toModelOutput, needsApproval: undefined } };
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
}

function defaultOutput(output: unknown): ModelOutput {
  if (typeof output === 'string') return { type: 'text', value: output };
  return { type: 'json', value: JSON.parse(JSON.stringify(output) ?? 'null') as JSONValue };
}

function withNotice(output: ModelOutput, notice: string): ModelOutput {
  if (output.type === 'execution-denied') return output;
  if (output.type === 'content')
    return { ...output, value: [{ type: 'text', text: notice }, ...output.value] };
  const text = typeof output.value === 'string' ? output.value : JSON.stringify(output.value);
  return {
    ...output,
    type: output.type.startsWith('error') ? 'error-text' : 'text',
    value: `${notice}\n\n${text}`,
  };
}
