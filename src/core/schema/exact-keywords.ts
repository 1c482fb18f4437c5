import type { AnySchemaObject, FuncKeywordDefinition } from 'ajv';
import {
  isNumber,
  isObject,
  spellingOf,
  type Json,
  type JsonNumber,
  type JsonObject,
} from '../json/value.ts';
import { compareNumbers, isMultipleOf, isWhole, normalSpelling } from './decimal.ts';

// Ajv reads only doubles. It is given a rounded copy, and the keywords that compare values look up the original.
const originals = new WeakMap<object, Json[] | JsonObject>();

export function roundedCopy(value: Json): Json {
  if (typeof value === 'number') return value;
  if (isNumber(value)) {
    // `type: integer` is judged on the copy, so rounding must not change that.
    const rounded = Number(spellingOf(value));
    if (isWhole(value)) return Number.isFinite(rounded) ? rounded : Number.MAX_VALUE;
    return Number.isFinite(rounded) && !Number.isInteger(rounded) ? rounded : 0.5;
  }
  if (!Array.isArray(value) && !isObject(value)) return value;
  const copy = Array.isArray(value)
    ? value.map(roundedCopy)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, roundedCopy(item)]));
  originals.set(copy, value);
  return copy;
}

export function originalOf(copy: AnySchemaObject): JsonObject {
  return (originals.get(copy) ?? copy) as JsonObject;
}

/** Text that is equal exactly when JSON Schema takes two values to be equal. */
function identityOf(value: Json): string {
  if (isNumber(value)) return normalSpelling(value);
  if (Array.isArray(value)) return `[${value.map(identityOf).join()}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${identityOf(item)}`);
  return `{${members.sort().join()}}`;
}

function exactKeyword(
  keyword: string,
  schemaType: FuncKeywordDefinition['schemaType'],
  compile: (given: Json, schema: JsonObject) => (value: Json) => boolean,
): FuncKeywordDefinition & { keyword: string } {
  return {
    keyword,
    schemaType,
    errors: false,
    compile(_rounded, parentSchema) {
      const schema = originalOf(parentSchema);
      const test = compile(schema[keyword] ?? null, schema);
      return (data: Json, context) => {
        if (typeof data === 'object' && data !== null) return test(originalOf(data));
        if (typeof data !== 'number' || !context) return test(data);
        return test(originalOf(context.parentData)[context.parentDataProperty] ?? data);
      };
    },
  };
}

function numeric(test: (value: JsonNumber, given: JsonNumber, schema: JsonObject) => boolean) {
  return (given: Json, schema: JsonObject) => (value: Json) =>
    !isNumber(value) || !isNumber(given) || test(value, given, schema);
}

/** Draft 4 writes an exclusive bound as `true` beside the plain one. */
function bounds(inclusive: string, exclusive: string, side: 1 | -1) {
  return [
    exactKeyword(
      inclusive,
      'number',
      numeric((value, bound, schema) => {
        const margin = side * compareNumbers(value, bound);
        return schema[exclusive] === true ? margin > 0 : margin >= 0;
      }),
    ),
    exactKeyword(
      exclusive,
      ['number', 'boolean'],
      numeric((value, bound) => side * compareNumbers(value, bound) > 0),
    ),
  ];
}

function oneOf(allowed: Json) {
  const identities = new Set(Array.isArray(allowed) ? allowed.map(identityOf) : []);
  return (value: Json) => identities.has(identityOf(value));
}

export const EXACT_KEYWORDS = [
  ...bounds('minimum', 'exclusiveMinimum', 1),
  ...bounds('maximum', 'exclusiveMaximum', -1),
  exactKeyword('multipleOf', 'number', numeric(isMultipleOf)),
  exactKeyword('enum', 'array', oneOf),
  exactKeyword('const', undefined, (only) => oneOf([only])),
  exactKeyword(
    'uniqueItems',
    'boolean',
    (unique) => (value) =>
      !unique || !Array.isArray(value) || new Set(value.map(identityOf)).size === value.length,
  ),
];
