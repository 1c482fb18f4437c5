import { kindOf, type Json, type JsonKind, type JsonObject } from '#core/json/value.ts';
import type { Presentation } from '#core/schema/presentation.ts';
import { Applies } from '#core/schema/subschemas.ts';

const KINDS: JsonKind[] = ['string', 'number', 'boolean', 'array', 'object', 'null'];
const MAX_CHOICES = 300;

/** What the form offers at one place. It only guides: the checker has the last word. */
export interface Allowed {
  kinds: JsonKind[];
  whole: boolean;
  /** The values that the schema lists, by their JSON. */
  listed: Map<string, Json>;
  /** Nothing but the listed values will do. */
  closed: boolean;
}

const known = new WeakMap<Presentation, Allowed>();

export function allowedAt(place: Presentation): Allowed {
  const allowed = known.get(place) ?? read(place);
  known.set(place, allowed);
  return allowed;
}

const typesOf = (schema: JsonObject) => [schema.type ?? (schema.properties ? 'object' : [])].flat();
const valuesOf = (schema: JsonObject) => (schema.const === undefined ? schema.enum : [schema.const]);

function read({ subschemas }: Presentation): Allowed {
  const types = new Set(subschemas.flatMap(([schema]) => typesOf(schema)));
  const whole = types.has('integer') && !types.has('number');
  const values = subschemas.flatMap(([schema]) => {
    const listed = valuesOf(schema);
    return Array.isArray(listed) ? listed.slice(0, MAX_CHOICES + 1) : [];
  });
  for (const value of values) types.add(kindOf(value));
  const kinds = KINDS.filter((kind) => types.has(kind) || (kind === 'number' && whole));

  const listsAll = subschemas.some(([schema, applies]) => applies === Applies.always && valuesOf(schema));
  const takesOthers = subschemas.some(
    ([schema]) =>
      !(valuesOf(schema) ?? schema.oneOf ?? schema.anyOf ?? schema.allOf ?? schema.$ref) &&
      typesOf(schema).some((type) => type !== 'null' && type !== 'boolean'),
  );
  if (!listsAll && types.has('boolean')) values.push(true, false);
  const listed = new Map(values.slice(0, MAX_CHOICES).map((value) => [JSON.stringify(value), value]));
  const closed = values.length > 0 && values.length <= MAX_CHOICES && (listsAll || !takesOthers);
  if (closed && !listsAll && types.has('null')) listed.set('null', null);
  return { kinds: kinds.length > 0 ? kinds : KINDS, whole, listed, closed };
}

/** Leaves out what only some branches require. */
export function requiredKeys(place: Presentation): Set<Json> {
  const described = place.subschemas.filter(([schema]) => schema.properties);
  const lists = place.subschemas.flatMap(([schema, applies]) =>
    applies === Applies.always || (described.length === 1 && schema.properties)
      ? (schema.required ?? [])
      : [],
  );
  return new Set(lists);
}
