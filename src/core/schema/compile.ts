import { Ajv, MissingRefError, type CodeKeywordDefinition, type KeywordDefinition, type Options } from 'ajv';
import Ajv04 from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { isObject, own, type Json, type JsonObject } from '../json/value.ts';
import { oneLine } from '../text/invisible.ts';
import { messageOf } from '../text/message-of.ts';
import { EXACT_KEYWORDS, roundedCopy } from './exact-keywords.ts';
import { compilePattern } from './pattern.ts';
import { plainErrors } from './plain-errors.ts';
import type { Verdict } from './verdict.ts';

const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  messages: false,
  logger: false,
  ownProperties: true,
  // Real tools carry unknown keywords and formats, and repeat enum values.
  strict: false,
  validateSchema: false,
  // Inlining a definition at each use can multiply the size of the code.
  inlineRefs: false,
  code: { optimize: false, regExp: Object.assign((source: string) => compilePattern(source), { code: '' }) },
};

/** Neither compiling nor checking is bounded in time, so call this only where it can be stopped. */
export function compileSchema(schema: JsonObject): (args: JsonObject) => Verdict {
  try {
    const copy = roundedCopy(schema) as JsonObject;
    // With `$async`, Ajv would answer with a promise, which is truthy.
    delete copy.$async;
    checkProtoKeys(copy);
    const validate = ajvFor(schema).compile(copy);
    return (args) => {
      try {
        if (validate(roundedCopy(args))) return { kind: 'valid' };
        return { kind: 'invalid', errors: plainErrors(validate.errors ?? []) };
      } catch (error) {
        return unusable(error);
      }
    };
  } catch (error) {
    return () => unusable(error);
  }
}

/** A new instance each time, so that two schemas with one `$id` never meet. */
function ajvFor({ $schema }: JsonObject): Ajv {
  const declares = (dialect: RegExp) => typeof $schema === 'string' && dialect.test($schema);
  let ajv: Ajv;
  if (declares(/draft-04/)) ajv = new Ajv04(OPTIONS);
  else if (declares(/draft-0[67]/)) ajv = new Ajv(OPTIONS);
  else if (declares(/2019-09/)) ajv = new Ajv2019(OPTIONS);
  else ajv = acceptOldTuples(new Ajv2020(OPTIONS));
  addFormats(ajv, { keywords: false });
  ajv.removeKeyword('id');
  for (const definition of EXACT_KEYWORDS) ajv.removeKeyword(definition.keyword).addKeyword(definition);
  return ajv;
}

const draft07 = new Ajv({ meta: false });

function acceptOldTuples(ajv: Ajv): Ajv {
  const older = draft07.getKeyword('items') as CodeKeywordDefinition;
  const newer = ajv.getKeyword('items') as CodeKeywordDefinition;
  return ajv
    .removeKeyword('items')
    .addKeyword({
      ...newer,
      schemaType: older.schemaType,
      code: (context) => (Array.isArray(context.schema) ? older : newer).code(context),
    })
    .addKeyword({ ...(draft07.getKeyword('additionalItems') as KeywordDefinition), before: 'items' });
}

/** Ajv skips a property named `__proto__`, but not a pattern that matches it. */
function checkProtoKeys(node: Json): void {
  if (Array.isArray(node)) return node.forEach(checkProtoKeys);
  if (!isObject(node)) return;
  Object.values(node).forEach(checkProtoKeys);
  const skipped = isObject(node.properties) ? own(node.properties, '__proto__') : undefined;
  if (skipped !== undefined) {
    // A `$ref` still finds it there, but an anchor inside it is not met twice.
    Object.defineProperty(node.properties, '__proto__', { enumerable: false });
    node.patternProperties = {
      ...(isObject(node.patternProperties) && node.patternProperties),
      '^__proto__$': skipped,
    };
  }
}

function unusable(error: unknown): Verdict {
  return { kind: 'unchecked', reason: reasonOf(error) };
}

function reasonOf(error: unknown): string {
  if (error instanceof RangeError) return 'The schema refers to itself without end, or is too large to use';
  if (error instanceof MissingRefError)
    return `The schema refers to ${oneLine(error.missingRef, 200)}, which is not in it`;
  const message = messageOf(error);
  const [, type] = /^type must be JSONType.*?: (.*)/.exec(message) ?? [];
  return type
    ? `The schema names a type that JSON Schema does not have: ${oneLine(type, 200)}`
    : `The schema cannot be used: ${oneLine(message, 200)}`;
}
