import { randomUUID } from 'node:crypto';
import { parseJson } from '#core/json/parse.ts';
import type { JsonObject } from '#core/json/value.ts';
import { peek, type Id, type Message, type OpenUpstream, type Request, type Upstream } from './messages.ts';

export interface PeerEvents {
  /** A message that `exchange` is not waiting for. */
  message(text: string, message: Message): void;
  ended(error?: Error): void;
}

/** The MCP server, with its answers matched to the requests that the proxy waits for. */
export class Peer {
  readonly #upstream: Upstream;
  readonly #awaited = new Map<Id, PromiseWithResolvers<string>>();
  #ending: Error | undefined;

  constructor(open: OpenUpstream, events: PeerEvents) {
    this.#upstream = open({
      message: (text) => {
        const message = peek(text);
        // Some servers log to stdout, where it would only confuse the client.
        if (!message) return console.error(text);
        const awaited = message.method === undefined && this.#awaited.get(message.id as Id);
        if (awaited) awaited.resolve(text);
        else events.message(text, message);
      },
      ended: (error) => {
        this.#abandon(error);
        events.ended(error);
      },
    });
  }

  send(message: Message): void {
    this.#upstream.send(message);
  }

  /** The text of the server's answer. */
  async exchange(request: Request, options: { signal?: AbortSignal; inputSchema?: JsonObject } = {}) {
    const { signal, inputSchema } = options;
    if (this.#ending) throw this.#ending;
    signal?.throwIfAborted();
    const awaited = Promise.withResolvers<string>();
    signal?.addEventListener('abort', () => awaited.reject(signal.reason));
    this.#awaited.set(request.id, awaited);
    this.#upstream.send(request, inputSchema);
    return awaited.promise.finally(() => this.#awaited.delete(request.id));
  }

  /** A request of the proxy's own, which the client never sees. */
  async ask(method: string, params: JsonObject): Promise<JsonObject> {
    const text = await this.exchange({ id: `countersign-${randomUUID()}`, method, params });
    const { result, error } = parseJson(text) as Message;
    if (!result) throw new Error(`The MCP server refused ${method}: ${error?.message}`);
    return result;
  }

  async close(): Promise<void> {
    await this.#upstream.close();
    this.#abandon();
  }

  #abandon(error = new Error('The MCP server has ended.')): void {
    this.#ending ??= error;
    for (const awaited of this.#awaited.values()) awaited.reject(error);
  }
}
