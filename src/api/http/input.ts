import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type * as z from 'zod';
import { parseJson } from '#core/json/parse.ts';
import { toPointer } from '#core/json/pointer.ts';
import { isNumber, isObject, spellingOf, type Json } from '#core/json/value.ts';
import { formatBytes, LIMITS } from '#core/limits.ts';
import { refuse } from '../refused.ts';

const MAX_REPORTED_ERRORS = 20;

/** Under these keys a value belongs to the agent, and keeps its exact numbers. */
const EXACT_KEYS = new Set(['args', 'edited_args', 'input_schema', 'checkpoint', 'output']);

const utf8 = new TextDecoder('utf-8', { fatal: true });

const tooLarge = () =>
  refuse('TOO_LARGE', `The request is larger than the limit of ${formatBytes(LIMITS.requestBytes)}.`);
const limitStreamedBody = bodyLimit({ maxSize: LIMITS.requestBytes, onError: tooLarge });

export async function readText(context: Context): Promise<string> {
  // With a declared length the middleware is skipped: on Node it costs a whole web `Request`.
  const declared = context.req.header('Content-Length');
  if (declared === undefined) await limitStreamedBody(context, async () => {});
  else if (Number(declared) > LIMITS.requestBytes) tooLarge();

  const bytes = await context.req.arrayBuffer();
  try {
    return utf8.decode(bytes);
  } catch {
    return refuse('INVALID_REQUEST', 'The body is not valid UTF-8.');
  }
}

/** An empty body counts as `{}`. */
export function parseBody(text: string): Json {
  try {
    return withPlainNumbers(parseJson(text || '{}'));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return refuse('INVALID_REQUEST', `The body cannot be read as JSON. ${error.message}.`);
  }
}

/** So that `"hold_seconds": 5.0` is simply five. */
function withPlainNumbers(value: Json): Json {
  if (isNumber(value)) return Number(spellingOf(value));
  if (Array.isArray(value)) return value.map(withPlainNumbers);
  if (!isObject(value)) return value;
  for (const [key, item] of Object.entries(value)) {
    if (!EXACT_KEYS.has(key)) value[key] = withPlainNumbers(item);
  }
  return value;
}

export function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  const issues = error.issues.slice(0, MAX_REPORTED_ERRORS);
  const errors = issues.map(({ path, message }) => ({
    path: toPointer(path.map(String)),
    message: message.slice(0, 500),
  }));
  const detail = errors.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join('; ');
  const isTooLarge = issues.some((issue) => issue.code === 'custom' && issue.params?.tooLarge);
  return refuse(isTooLarge ? 'TOO_LARGE' : 'INVALID_REQUEST', `${detail}.`, { errors });
}
