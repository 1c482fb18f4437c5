import { isObject, own, sameJson, type JsonObject } from '../json/value.ts';
import type { Presentation } from './presentation.ts';
import { Applies } from './subschemas.ts';

/** No one reads through this many, and looking at them for each object of a long list would be slow. */
const TOO_MANY = 1000;

/** The keys that the schema names and `object` lacks, without those of a branch that `object` is not in. */
export function unsentKeys(place: Presentation, object: JsonObject): string[] {
  if (place.subschemas.length + place.keys.size > TOO_MANY) return [];
  const keys = place.subschemas.flatMap(([{ properties }, applies]) =>
    isObject(properties) && (applies === Applies.always || !contradicts(object, properties))
      ? Object.keys(properties)
      : [],
  );
  return [...new Set(keys)].filter((key) => !Object.hasOwn(object, key));
}

/** Branches are usually told apart by a constant, such as `"type": "card"`. */
function contradicts(object: JsonObject, properties: JsonObject): boolean {
  return Object.entries(properties).some(([key, schema]) => {
    const value = own(object, key);
    if (value === undefined || !isObject(schema)) return false;
    const only = Array.isArray(schema.enum) && schema.enum.length === 1 ? schema.enum[0] : schema.const;
    return only !== undefined && !sameJson(only, value);
  });
}
