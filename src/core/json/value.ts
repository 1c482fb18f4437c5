/**
 * JSON with exact numbers. A number whose spelling a double would change (`1.10`, `2^53 + 1`) is a
 * `RawJSON`, which `JSON.stringify` writes back verbatim. Every other value is plain.
 */
export type Json = null | boolean | string | JsonNumber | Json[] | JsonObject;
export type JsonNumber = number | RawJSON;
export interface JsonObject {
  [key: string]: Json;
}

export type JsonKind = 'null' | 'boolean' | 'string' | 'number' | 'array' | 'object';

export function isNumber(value: unknown): value is JsonNumber {
  return typeof value === 'number' || JSON.isRawJSON(value);
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);
}

export function kindOf(value: Json): JsonKind {
  if (value === null) return 'null';
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'boolean';
  if (isNumber(value)) return 'number';
  return Array.isArray(value) ? 'array' : 'object';
}

/** The number that `spelling`, a JSON number literal, stands for. */
export function exactNumber(spelling: string): JsonNumber {
  const value = Number(spelling);
  return String(value) === spelling ? value : JSON.rawJSON(spelling);
}

export function spellingOf(value: JsonNumber): string {
  return typeof value === 'number' ? String(value) : value.rawJSON;
}

/** Reads a key without falling through to `Object.prototype` (`constructor`, `__proto__`). */
export function own(object: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Key order does not count; a number's spelling does. */
export function sameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (isNumber(a)) return isNumber(b) && spellingOf(a) === spellingOf(b);
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameJson(a[key], own(b, key)));
}

/** Text that is equal exactly when `sameJson` holds. */
export function canonicalJson(value: Json): string {
  return JSON.stringify(value, (_key, item: Json) =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

/** A scalar is 0 levels deep, `{}` is 1. */
export function depthOf(value: Json): number {
  if (!Array.isArray(value) && !isObject(value)) return 0;
  let deepest = 0;
  for (const item of Object.values(value)) deepest = Math.max(deepest, depthOf(item));
  return deepest + 1;
}
