import { parseJson } from '#core/json/parse.ts';
import { fromPointer, valueAt } from '#core/json/pointer.ts';
import { isObject, own, type Json, type JsonObject } from '#core/json/value.ts';

/**
 * The arguments after `name=value`. A nested name is a path, as the card shows it: `items/0/price`. The
 * value is JSON, but needs no quotes where it replaces text. With no value at all, the argument is removed.
 */
export function assign(args: JsonObject, assignment: string): JsonObject {
  const [, name, text] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
  if (name === undefined || text === undefined) throw new Error('Write a change as name=value.');
  const path = fromPointer(`/${name.trim()}`);
  const current = valueAt(args, path);
  if (current === undefined && !text.trim()) throw new Error(`There is no ${name.trim()} to remove.`);
  return withValue(args, path, readValue(text.trim(), current)) as JsonObject;
}

function readValue(text: string, current: Json | undefined): Json | undefined {
  if (!text) return undefined;
  if (typeof current === 'string' && !text.startsWith('"')) return text;
  try {
    return parseJson(text);
  } catch (error) {
    if ((current ?? null) === null && !/^["[{]/.test(text)) return text;
    throw new Error(`${text} is not a JSON value, such as 5, true or "text".`, { cause: error });
  }
}

function withValue(
  parent: Json | undefined,
  [step, ...rest]: string[],
  value: Json | undefined,
): Json | undefined {
  if (step === undefined) return value;
  if (Array.isArray(parent) && /^\d+$/.test(step) && Number(step) <= parent.length) {
    const item = withValue(parent[Number(step)], rest, value);
    return parent.toSpliced(Number(step), 1, ...(item === undefined ? [] : [item]));
  }
  const object = parent ?? {};
  if (!isObject(object)) throw new Error(`There is no place for ${step} in the arguments.`);
  const { [step]: _old, ...others } = object;
  const member = withValue(own(object, step), rest, value);
  return member === undefined ? others : { ...object, [step]: member };
}
