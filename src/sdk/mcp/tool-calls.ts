import { parseJson } from '#core/json/parse.ts';
import { canonicalJson, isObject, type JsonObject } from '#core/json/value.ts';
import { messageOf } from '#core/text/message-of.ts';
import { MINUTE, SECOND } from '#core/time.ts';
import { explain } from '../flow/pass-within.ts';
import type { Permit } from '../flow/permit.ts';
import type { Pause } from '../flow/turn.ts';
import {
  INTERNAL_ERROR,
  INVALID_PARAMS,
  metaOf,
  objectAt,
  peek,
  textOf,
  type Message,
  type Request,
} from './messages.ts';
import type { Peer } from './peer.ts';
import type { ToolGate } from './tool-gate.ts';

const PROGRESS_MS = 10 * SECOND;
/** So small that the tool's own progress, which must be higher, can follow. */
const PROGRESS_STEP = 1e-6;
const CONTINUE_WITHIN_MS = 10 * MINUTE;

/** Takes each `tools/call` through the gate, to the server and back. */
export class ToolCalls {
  readonly #tools: ToolGate;
  readonly #peer: Peer;
  readonly #write: (text: string) => void;
  /** Approved calls that the server has interrupted with a question for the client. Each continues once. */
  readonly #interrupted = new Map<string, Permit>();

  constructor(tools: ToolGate, peer: Peer, write: (text: string) => void) {
    this.#tools = tools;
    this.#peer = peer;
    this.#write = write;
  }

  /** `signal` says that the client no longer waits. Never rejects. */
  async handle(request: Request, signal: AbortSignal): Promise<void> {
    const { id, params } = request;
    const answer = (message: Message) => signal.aborted || this.#write(textOf({ id, ...message }));
    const invalid = (message: string) => void answer({ error: { code: INVALID_PARAMS, message } });
    const { name } = params;
    const args = params.arguments ?? {};
    if (typeof name !== 'string' || !isObject(args))
      return invalid('A call needs the name of a tool, and its arguments as an object.');

    let permit: Permit | undefined;
    try {
      const tool = await this.#tools.find(name);
      if (!tool) return invalid(`There is no tool named ${name}.`);
      permit = this.#continued(params) ?? (await this.#wait(tool, args, params, signal));
      await this.#execute(request, tool, permit, signal);
    } catch (error) {
      answer(
        failure(params, permit ? `This call may or may not have run. ${messageOf(error)}` : explain(error)),
      );
      await permit?.fail(error);
    }
  }

  async #wait(tool: JsonObject, args: JsonObject, params: JsonObject, signal: AbortSignal): Promise<Permit> {
    const progressToken = objectAt(params, '_meta')?.progressToken;
    let timer: NodeJS.Timeout | undefined;
    let steps = 0;
    const onPause = ({ approvals }: Pause) => {
      if (progressToken === undefined) return;
      const message = `Waiting for approval at ${approvals[0]?.url}`;
      const tell = () => {
        const progress = { progressToken, progress: ++steps * PROGRESS_STEP, message };
        this.#write(textOf({ method: 'notifications/progress', params: progress }));
      };
      tell();
      timer = setInterval(tell, PROGRESS_MS);
    };
    return this.#tools.pass(tool, args, { signal, onPause }).finally(() => clearInterval(timer));
  }

  async #execute(request: Request, tool: JsonObject, permit: Permit, signal: AbortSignal): Promise<void> {
    // Only known fields go on: a server that ignores letter case would read "Arguments" too.
    const { name, _meta, task, inputResponses, requestState } = request.params;
    const params = { name, arguments: permit.args, _meta, task, inputResponses, requestState } as JsonObject;
    const inputSchema = objectAt(tool, 'inputSchema');
    const text = await this.#peer.exchange({ ...request, params }, { signal, inputSchema });
    if (!permit.gated) return this.#write(text);

    const answer = readExactly(text);
    const { result, error } = answer ?? peek(text) ?? {};
    if (result?.resultType === 'input_required') {
      this.#keep(continuationOf({ ...request.params, requestState: result.requestState ?? null }), permit);
      return this.#write(text);
    }
    const isNoted = answer && permit.notice && addNotice(answer, permit.notice);
    this.#write(isNoted ? textOf(answer) : text);
    const output = result?.structuredContent ?? result?.content ?? result ?? error?.message;
    await permit.finish({ ok: result !== undefined && result.isError !== true, output });
  }

  #keep(key: string, permit: Permit): void {
    this.#interrupted.set(key, permit);
    const giveUp = () => {
      if (this.#interrupted.get(key) !== permit) return;
      this.#interrupted.delete(key);
      void permit.fail("The client never answered the server's question.");
    };
    setTimeout(giveUp, CONTINUE_WITHIN_MS).unref();
  }

  #continued(params: JsonObject): Permit | undefined {
    if (params.inputResponses === undefined && params.requestState === undefined) return undefined;
    const key = continuationOf(params);
    const permit = this.#interrupted.get(key);
    this.#interrupted.delete(key);
    return permit;
  }
}

function continuationOf({ name = null, arguments: args = {}, requestState = null }: JsonObject): string {
  return canonicalJson([name, args, requestState]);
}

/** `undefined` for an answer that could not be written again without loss. */
function readExactly(text: string): Message | undefined {
  try {
    return parseJson(text) as Message;
  } catch {
    return undefined;
  }
}

function addNotice({ result, error }: Message, notice: string): boolean {
  if (error) error.message = `${notice} ${error.message}`;
  // At the end, so that a program that reads the first block still finds the tool's own.
  else if (Array.isArray(result?.content)) result.content.push({ type: 'text', text: notice });
  else return false;
  return true;
}

/** A tool error reaches the model, and a client checks none against the tool's output schema. */
function failure(params: JsonObject, text: string): Message {
  // A client that asked for a task accepts no other result.
  if (params.task !== undefined) return { error: { code: INTERNAL_ERROR, message: text } };
  const kind = metaOf(params, 'protocolVersion') === undefined ? undefined : { resultType: 'complete' };
  return { result: { content: [{ type: 'text', text }], isError: true, ...kind } };
}
