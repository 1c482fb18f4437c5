import type { Readable } from 'node:stream';
import { isObject, type Json, type JsonObject } from '#core/json/value.ts';

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;

export type Id = string | number;

/** A JSON-RPC request, notification or response. */
export interface Message {
  id?: Id | null;
  method?: string;
  params?: JsonObject;
  result?: JsonObject;
  error?: { code: number; message: string };
}

export interface Request extends Message {
  id: Id;
  method: string;
  params: JsonObject;
}

export function textOf(message: Message): string {
  return JSON.stringify({ jsonrpc: '2.0', ...message });
}

/** The MCP server behind the proxy. */
export interface Upstream {
  /** A call comes with its tool's schema, which can ask for arguments to be repeated in HTTP headers. */
  send(message: Message, inputSchema?: JsonObject): void;
  close(): Promise<void>;
}

export interface UpstreamEvents {
  /** One message, as the server wrote it. */
  message(text: string): void;
  /** The server has gone for good. */
  ended(error?: Error): void;
}

export type OpenUpstream = (events: UpstreamEvents) => Upstream;

export function objectAt(parent: JsonObject | undefined, key: string): JsonObject | undefined {
  const value = parent?.[key];
  return isObject(value) ? value : undefined;
}

export const metaKey = (name: string) => `io.modelcontextprotocol/${name}`;

/** Since revision 2026-07-28 there is no handshake, and each message says in its `_meta` what that did. */
export function metaOf(body: JsonObject | undefined, name: string): Json | undefined {
  return objectAt(body, '_meta')?.[metaKey(name)];
}

/** Not `readline`, which also breaks at U+2028, a character that JSON strings may hold. */
export function onLines(stream: Readable, onLine: (line: string) => void): void {
  let rest = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines.map((text) => text.trim())) if (line) onLine(line);
  });
}

/** Enough of a message to route it. Its numbers may be rounded, so only `text` is ever passed on. */
export function peek(text: string): Message | undefined {
  try {
    const message: unknown = JSON.parse(text);
    return isObject(message) ? message : undefined;
  } catch {
    return undefined;
  }
}
