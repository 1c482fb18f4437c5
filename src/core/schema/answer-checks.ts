import { parseJson } from '../json/parse.ts';
import type { JsonObject } from '../json/value.ts';
import type { CheckReply, CheckRequest } from './check-queue.ts';
import { compileSchema } from './compile.ts';

const CACHED_SCHEMAS = 500;
const CACHED_CHARACTERS = 4_000_000;

/** The worker's side of `queueChecks`. Says that it is ready, and returns the handler of requests. */
export function answerChecks(reply: (message: CheckReply) => void): (request: CheckRequest) => void {
  // In order of last use.
  const compiled = new Map<string, ReturnType<typeof compileSchema>>();
  let characters = 0;

  reply('ready');
  return ([schema, args]) => {
    const check = compiled.get(schema) ?? compileSchema(parseJson(schema) as JsonObject);
    if (!compiled.delete(schema)) characters += schema.length;
    compiled.set(schema, check);
    for (const oldest of compiled.keys()) {
      if (compiled.size <= CACHED_SCHEMAS && characters <= CACHED_CHARACTERS) break;
      compiled.delete(oldest);
      characters -= oldest.length;
    }
    reply(check(parseJson(args) as JsonObject));
  };
}
