import type { Readable, Writable } from 'node:stream';
import { parseJson } from '#core/json/parse.ts';
import { isObject } from '#core/json/value.ts';
import { messageOf } from '#core/text/message-of.ts';
import { hideRoots, Introductions } from './introductions.ts';
import {
  INVALID_REQUEST,
  onLines,
  PARSE_ERROR,
  peek,
  textOf,
  type Id,
  type Message,
  type OpenUpstream,
} from './messages.ts';
import { Peer } from './peer.ts';
import { ToolCalls } from './tool-calls.ts';
import { ToolGate, type ToolGateOptions } from './tool-gate.ts';

export interface ProxyOptions extends ToolGateOptions {
  upstream: OpenUpstream;
  input: Readable;
  output: Writable;
  forwardRoots?: boolean;
  /** Ends the proxy, as the end of `input` does. */
  signal: AbortSignal;
}

/**
 * Stands between an MCP client and its server until either ends. It relays JSON-RPC and steps in only at
 * `tools/call`, so the two agree on a revision and on features between themselves.
 */
export async function runProxy(options: ProxyOptions): Promise<void> {
  const { input, output, forwardRoots } = options;
  const write = (text: string) => void output.write(`${text}\n`);
  const ended = Promise.withResolvers<Error | undefined>();
  const closing = new AbortController();
  const known = new Introductions();
  const open = new Map<Id, { cancel: AbortController; done: Promise<void> }>();

  const peer = new Peer(options.upstream, {
    message(text, { method, result }) {
      known.hearServer(result);
      if (method === 'notifications/tools/list_changed') tools.forget();
      write(text);
    },
    ended: ended.resolve,
  });
  const tools = new ToolGate(options, peer, known);
  const calls = new ToolCalls(tools, peer, write);

  function refuse(id: Message['id'], code: number, message: string): void {
    write(textOf({ id: id ?? null, error: { code, message } }));
  }

  function call({ id, params = {} }: Message): void {
    if ((typeof id !== 'string' && typeof id !== 'number') || open.has(id))
      return refuse(null, INVALID_REQUEST, 'A call needs an id of its own.');
    const cancel = new AbortController();
    const done = calls
      .handle({ id, method: 'tools/call', params }, cancel.signal)
      .finally(() => open.delete(id));
    open.set(id, { cancel, done });
  }

  function relay(message: Message): void {
    const { method, params } = message;
    if (!forwardRoots) hideRoots(message);
    if (!forwardRoots && method === 'notifications/roots/list_changed') return;
    known.hearClient(message);
    if (method === 'tools/call') return call(message);

    if (method === 'notifications/cancelled')
      open.get(params?.requestId as Id)?.cancel.abort(new Error('The client cancelled the call.'));
    peer.send(message);
    if (method === 'tools/list' && params?.cursor === undefined)
      tools.discover(closing.signal).catch((error: unknown) => {
        if (!closing.signal.aborted) console.error(`countersign: ${messageOf(error)}`);
      });
  }

  onLines(input, (line) => {
    let parsed;
    try {
      parsed = parseJson(line);
    } catch (error) {
      return refuse(peek(line)?.id, PARSE_ERROR, `${messageOf(error)}.`);
    }
    // Only what was read here goes on, so that the server cannot find a call in it that the gate did not.
    const { id, method, params, result, error } = (isObject(parsed) ? parsed : {}) as Message;
    const isResponse = method === undefined && (result !== undefined || error !== undefined);
    if (isResponse || (typeof method === 'string' && (params === undefined || isObject(params))))
      relay({ id, method, params, result, error });
    else refuse(id, INVALID_REQUEST, 'Send one JSON-RPC message a line. Batches are not supported.');
  });

  const leave = () => {
    for (const { cancel } of open.values()) cancel.abort(new Error('The client has gone.'));
    ended.resolve(undefined);
  };
  input.on('end', leave).on('error', leave);
  output.on('error', leave);
  options.signal.addEventListener('abort', leave);

  const failure = await ended.promise;
  closing.abort();
  input.destroy();
  // Calls that the server's end has cut short get their answers first.
  await new Promise(setImmediate);
  leave();
  await Promise.all([peer.close(), ...[...open.values()].map(({ done }) => done)]);
  if (failure) throw failure;
}
