import type { Path } from '../json/pointer.ts';
import { isObject, type Json, type JsonObject } from '../json/value.ts';
import { presentationOf, type Presentation } from './presentation.ts';

/** The members of an array or an object, the latter in the schema's order. A scalar has none. */
export function membersOf(place: Presentation, value: Json | undefined): [string | number, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value) ? place.order(value).map((key) => [key, value[key] ?? null]) : [];
}

/** Every scalar and empty container that is not hidden, in the schema's order. */
export function* visibleLeaves(schema: JsonObject | null, args: JsonObject): Iterable<[Path, Json]> {
  for (const leaf of leavesUnder(presentationOf(schema), args, [])) if (leaf[0].length > 0) yield leaf;
}

function* leavesUnder(place: Presentation, value: Json, path: Path): Generator<[Path, Json]> {
  if (place.hidden) return;
  const members = membersOf(place, value);
  if (members.length === 0) yield [path, value];
  for (const [step, item] of members) yield* leavesUnder(place.member(step), item, [...path, step]);
}

export function countHidden(place: Presentation, value: Json): number {
  if (place.hidden) return 1;
  if (place.subschemas.length === 0) return 0;
  // Runs over every value each time a card is drawn, so it neither sorts nor copies.
  let count = 0;
  if (Array.isArray(value)) value.forEach((item, at) => (count += countHidden(place.member(at), item)));
  else if (isObject(value))
    for (const key in value) count += countHidden(place.member(key), value[key] ?? null);
  return count;
}

export function withoutHidden(place: Presentation, value: Json): Json {
  if (!Array.isArray(value) && !isObject(value)) return value;
  const shown = membersOf(place, value)
    .filter(([step]) => !place.member(step).hidden)
    .map(([step, item]) => [step, withoutHidden(place.member(step), item)] as const);
  return Array.isArray(value) ? shown.map(([, item]) => item) : Object.fromEntries(shown);
}
