import { parseJson } from '#core/json/parse.ts';
import { leavesOf, toPointer, type Path } from '#core/json/pointer.ts';
import { depthOf, isObject, type Json, type JsonObject } from '#core/json/value.ts';
import { LIMITS } from '#core/limits.ts';
import { compareNumbers } from '#core/schema/decimal.ts';
import { headOf } from '#core/text/invisible.ts';
import { NotRun } from './not-run.ts';

/**
 * A copy of a call's arguments as JSON. Throws for what JSON would drop or change, since a reviewer would
 * not see it. With `allowToJson`, a value such as a `Date` stands for what its `toJSON` gives.
 */
export function toArguments(args: unknown, { allowToJson = false } = {}): JsonObject {
  const text = JSON.stringify(args ?? {}, function (this: Record<string, unknown>, key, value: unknown) {
    const original = allowToJson ? value : this[key];
    if (original === undefined ? !Array.isArray(this) : isJsonLevel(original)) return value;
    throw new TypeError(`A tool's arguments must be JSON, and the value at ${JSON.stringify(key)} is not.`);
  });
  const copy = parseJson(text);
  if (!isObject(copy)) throw new TypeError("A tool's arguments must be an object.");
  return copy;
}

/** Every decimal of this many digits survives a double. */
const SAFE_DIGITS = 15;

/**
 * For arguments that a framework has read from the model's text with `JSON.parse`. A long id comes out of
 * that as another id, and the reviewer would have no way to tell.
 */
export function refuseRounded(args: JsonObject): NotRun | undefined {
  for (const [path, value] of leavesOf(args)) {
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) continue;
    if (Number(value.toPrecision(SAFE_DIGITS)) === value && Math.abs(value) >= 1e21) continue;
    return new NotRun('unusable_arguments', `${toPointer(path)} has more digits than JavaScript keeps.`);
  }
  return undefined;
}

function isJsonLevel(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean';
  if (value === null || Array.isArray(value)) return true;
  // By depth and not by identity, so that an object from another realm counts as plain.
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Arguments for JavaScript code: `1.10` becomes 1.1, and a number that would be rounded stops the call. */
export function plainArguments(args: JsonObject): JsonObject {
  return plain(args, []) as JsonObject;
}

function plain(value: Json, path: Path): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item, at) => plain(item, [...path, at]));
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item, [...path, key])]));

  const number = Number(value.rawJSON);
  if (Number.isFinite(number) && compareNumbers(value, number) === 0) return number;
  const detail = `${toPointer(path)} is ${value.rawJSON}, which JavaScript would round to ${number}.`;
  throw new NotRun('unusable_arguments', detail);
}

/** A UTF-16 unit can take six bytes as JSON, so text of this length always fits. */
const OUTPUT_LENGTH = Math.floor(LIMITS.argumentBytes / 8);

/** A tool's output as the card can show it. The tool has run, so no output may stop its result being recorded. */
export function toOutput(output: unknown): Json | undefined {
  let text: string | undefined;
  try {
    text = JSON.stringify(output);
    if (text === undefined) return undefined;
    if (text.length <= OUTPUT_LENGTH) {
      const value = parseJson(text);
      return depthOf(value) > LIMITS.nesting ? text : value;
    }
  } catch {
    return '[The output cannot be written as JSON]';
  }
  return `${headOf(text, OUTPUT_LENGTH)}… [${text.length - OUTPUT_LENGTH} more characters]`;
}
