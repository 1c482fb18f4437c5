import { isObject, own, type Json, type JsonObject } from '#core/json/value.ts';
import { metaOf, objectAt, type Message } from './messages.ts';

/** Since revision 2026-07-28, a server refuses a request whose headers do not repeat parts of its body. */
export function mirroredHeaders(
  { method, params }: Message,
  inputSchema?: JsonObject,
): Record<string, string> {
  const version = metaOf(params, 'protocolVersion');
  if (!method || !params || version === undefined) return {};
  const values = [
    ['MCP-Protocol-Version', version],
    ['Mcp-Method', method],
    ['Mcp-Name', params.name ?? params.uri ?? params.taskId],
    ...mirroredArguments(inputSchema, params.arguments),
  ] as const;
  return Object.fromEntries(
    values.flatMap(([name, value]) => (value === undefined || value === null ? [] : [[name, encode(value)]])),
  );
}

function* mirroredArguments(schema: Json | undefined, value: Json | undefined): Generator<[string, Json]> {
  if (!isObject(schema) || value === undefined) return;
  const header = schema['x-mcp-header'];
  if (typeof header === 'string') yield [`Mcp-Param-${header}`, value];
  if (!isObject(value)) return;
  for (const [key, member] of Object.entries(objectAt(schema, 'properties') ?? {}))
    yield* mirroredArguments(member, own(value, key));
}

function encode(value: Json): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  const isPlain = /^[ -~]+$/.test(text) && text === text.trim() && !text.startsWith('=?base64?');
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}
