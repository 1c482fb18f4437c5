import { isObject, type Json, type JsonObject } from '#core/json/value.ts';
import { presentationOf, type Presentation } from '#core/schema/presentation.ts';
import { allowedAt, requiredKeys } from '#console/arguments/editor/allowed.ts';

/** A schema may refer to itself, or have thousands of fields. */
const MAX_DEPTH = 4;
const MAX_VALUES = 200;

const FORMATS = new Map<Json | undefined, string>([
  ['email', 'someone@example.com'],
  ['uri', 'https://example.com/'],
  ['hostname', 'example.com'],
  ['date', '2030-01-31'],
  ['date-time', '2030-01-31T09:00:00Z'],
  ['time', '09:00:00Z'],
  ['uuid', '00000000-0000-4000-8000-000000000000'],
]);

/** Made-up arguments that show a tool's card: every parameter, and within those the required ones. */
export function exampleArguments(schema: JsonObject | null): JsonObject {
  let room = MAX_VALUES;

  function objectAt(place: Presentation, depth: number): JsonObject {
    const required = requiredKeys(place);
    const keys = [...place.keys.keys()].filter(
      (key) => depth === 0 || required.size === 0 || required.has(key),
    );
    return Object.fromEntries(
      keys.flatMap((key) => (room-- > 0 ? [[key, valueAt(place.member(key), depth + 1)]] : [])),
    );
  }

  function valueAt(place: Presentation, depth: number): Json {
    const { kinds, listed } = allowedAt(place);
    const examples = place.keyword('examples');
    const given =
      (Array.isArray(examples) ? examples[0] : undefined) ??
      place.keyword('default') ??
      [...listed.values()][0];
    if (given !== undefined) return given;

    const [kind] = kinds;
    if (kind === 'object') return depth < MAX_DEPTH ? objectAt(place, depth) : {};
    if (kind === 'array') return depth < MAX_DEPTH ? [valueAt(place.member(0), depth + 1)] : [];
    if (kind === 'number') return place.keyword('minimum') || 1;
    return kind === 'null' ? null : (FORMATS.get(place.keyword('format')) ?? 'example');
  }

  const root = presentationOf(schema);
  const examples = root.keyword('examples');
  return Array.isArray(examples) && isObject(examples[0]) ? examples[0] : objectAt(root, 0);
}
