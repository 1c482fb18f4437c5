import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import type { JsonObject } from '#core/json/value.ts';
import { oneLine } from '#core/text/invisible.ts';
import { messageOf } from '#core/text/message-of.ts';
import { SECOND } from '#core/time.ts';
import {
  INTERNAL_ERROR,
  peek,
  textOf,
  type Id,
  type Message,
  type Upstream,
  type UpstreamEvents,
} from './messages.ts';
import { mirroredHeaders } from './mirrored-headers.ts';

/** Where an event stream stands, so that it can be picked up again. */
interface Cursor {
  lastEventId?: string;
  retryMs: number;
}

/**
 * A remote MCP server, over Streamable HTTP. The MCP SDK's own transport parses and rewrites each answer,
 * which rounds its numbers. This one passes the text on.
 */
export class HttpUpstream implements Upstream {
  readonly #url: URL;
  readonly #headers: OutgoingHttpHeaders;
  readonly #events: UpstreamEvents;
  readonly #closed = new AbortController();
  readonly #unanswered = new Map<Id, { method: string; cancel: AbortController }>();
  /** Notifications are sent in order, so that `initialized` arrives before the first request. */
  #notified: Promise<void> = Promise.resolve();

  constructor(url: URL, headers: Record<string, string>, events: UpstreamEvents) {
    this.#url = url;
    this.#headers = { ...headers, Accept: 'application/json, text/event-stream' };
    this.#events = events;
  }

  send(message: Message, inputSchema?: JsonObject): void {
    const { id, method, params } = message;
    if (method === undefined || id === undefined || id === null) {
      this.#notified = this.#notified.then(() => this.#notify(message));
      if (method !== 'notifications/cancelled') return;
      // A server without sessions learns of a cancellation only from the end of the request.
      this.#unanswered.get(params?.requestId as Id)?.cancel.abort();
      this.#unanswered.delete(params?.requestId as Id);
      return;
    }
    const cancel = new AbortController();
    this.#unanswered.set(id, { method, cancel });
    this.#notified
      .then(() => this.#ask(id, message, inputSchema, AbortSignal.any([cancel.signal, this.#closed.signal])))
      .catch((error: unknown) => {
        if (!this.#unanswered.has(id)) return;
        const why = `The MCP server at ${this.#url.origin} gave no answer: ${messageOf(error)}`;
        this.#deliver(textOf({ id, error: { code: INTERNAL_ERROR, message: why } }));
      });
  }

  async close(): Promise<void> {
    this.#closed.abort();
    if (!this.#headers['Mcp-Session-Id']) return;
    await this.#request('DELETE', {}, AbortSignal.timeout(SECOND))
      .then(readText)
      .catch(() => {});
  }

  async #notify(message: Message): Promise<void> {
    try {
      await readText(await this.#post(message, undefined, this.#closed.signal));
      if (message.method === 'notifications/initialized') void this.#listen();
    } catch {
      // Nobody waits for an answer, and the next request reports an outage.
    }
  }

  async #ask(
    id: Id,
    message: Message,
    inputSchema: JsonObject | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const response = await this.#post(message, inputSchema, signal);
    const { statusCode = 0, headers } = response;
    if (message.method === 'initialize' && headers['mcp-session-id'])
      this.#headers['Mcp-Session-Id'] = headers['mcp-session-id'];

    if (!isEventStream(response)) {
      const text = await readText(response);
      if (peek(text)?.id === id) return this.#deliver(text);
      if (statusCode === 404 && this.#headers['Mcp-Session-Id'])
        this.#events.ended(new Error('The MCP server has ended the session.'));
      throw new Error(`status ${statusCode}. ${oneLine(headers.location ?? text, 300)}`);
    }

    // The request itself is never sent again: it may have run.
    const cursor: Cursor = { retryMs: SECOND };
    await this.#read(response, cursor);
    while (this.#unanswered.has(id)) {
      if (!cursor.lastEventId) throw new Error('its stream ended early.');
      await sleep(cursor.retryMs, undefined, { signal });
      if (!(await this.#follow(cursor, signal))) throw new Error('its stream cannot be resumed.');
    }
  }

  /** Hears what the server says unasked, for as long as it offers that. */
  async #listen(): Promise<void> {
    const { signal } = this.#closed;
    const cursor: Cursor = { retryMs: SECOND };
    while (await this.#follow(cursor, signal).catch(() => !signal.aborted))
      await sleep(cursor.retryMs, undefined, { signal }).catch(() => {});
  }

  async #follow(cursor: Cursor, signal: AbortSignal): Promise<boolean> {
    const resuming = cursor.lastEventId ? { 'Last-Event-ID': cursor.lastEventId } : {};
    const response = await this.#request('GET', resuming, signal);
    if (isEventStream(response)) await this.#read(response, cursor);
    else response.resume();
    return isEventStream(response);
  }

  #read(response: IncomingMessage, cursor: Cursor): Promise<void> {
    const parser = createParser({
      onRetry: (milliseconds) => (cursor.retryMs = milliseconds),
      onEvent: ({ id, event = 'message', data }) => {
        cursor.lastEventId = id ?? cursor.lastEventId;
        if (event === 'message' && data) this.#deliver(data);
      },
    });
    response.setEncoding('utf8').on('data', (chunk: string) => parser.feed(chunk));
    return new Promise((resolve) => response.on('close', resolve));
  }

  #deliver(text: string): void {
    const { id, method, result } = peek(text) ?? {};
    if (method === undefined && id !== undefined && id !== null) {
      if (this.#unanswered.get(id)?.method === 'initialize' && typeof result?.protocolVersion === 'string')
        this.#headers['MCP-Protocol-Version'] = result.protocolVersion;
      this.#unanswered.delete(id);
    }
    // In JSON a line break can only be white space, and on stdio it would end the message.
    this.#events.message(text.replace(/[\r\n]+/g, ' '));
  }

  async #post(message: Message, inputSchema: JsonObject | undefined, signal: AbortSignal) {
    const headers = { ...mirroredHeaders(message, inputSchema), 'Content-Type': 'application/json' };
    const post = () => this.#request('POST', headers, signal, textOf(message));
    const response = await post();
    // Many servers send `/mcp` on to `/mcp/`. The headers may hold a secret, so they stay at this origin.
    const moved =
      [307, 308].includes(response.statusCode ?? 0) && URL.parse(response.headers.location ?? '', this.#url);
    if (!moved || moved.origin !== this.#url.origin) return response;
    response.resume();
    this.#url.href = moved.href;
    return post();
  }

  #request(method: string, headers: OutgoingHttpHeaders, signal: AbortSignal, body?: string) {
    return new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method, headers: { ...this.#headers, ...headers }, signal };
      const { request } = this.#url.protocol === 'https:' ? https : http;
      request(this.#url, options, resolve).on('error', reject).end(body);
    });
  }
}

function isEventStream({ statusCode, headers }: IncomingMessage): boolean {
  return statusCode === 200 && Boolean(headers['content-type']?.startsWith('text/event-stream'));
}
