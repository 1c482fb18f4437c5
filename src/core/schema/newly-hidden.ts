import { isObject, type JsonObject } from '../json/value.ts';
import { presentationOf, type Presentation } from './presentation.ts';

const MAX_COMPARISONS = 100_000;

/** Whether `after` could hide a value that `before` showed, declared or not. True when in doubt. */
export function newlyHidden(before: JsonObject, after: JsonObject): boolean {
  const structure = structureOf(after);
  if (!structure.includes('"x-hitl":"hidden"') || structure === structureOf(before)) return false;

  const compared = new Map<Presentation, Set<Presentation>>();
  const queue: [Presentation, Presentation][] = [[presentationOf(before), presentationOf(after)]];
  for (const [was, now] of queue) {
    const seen = compared.get(was) ?? new Set();
    if (was.hidden || seen.has(now)) continue;
    compared.set(was, seen.add(now));
    if (now.hidden || now.unread || queue.length > MAX_COMPARISONS) return true;
    if (now.subschemas.length === 0) continue;
    // No single key can stand for all those that a pattern matches.
    if (hasPatterns(was) || hasPatterns(now)) return true;
    for (const step of tellingSteps(was, now)) queue.push([was.member(step), now.member(step)]);
  }
  return false;
}

/** The schema without its wording. A parameter named `title` is an object, and stays. */
function structureOf(schema: JsonObject): string {
  return JSON.stringify(schema, (key, value: unknown) =>
    typeof value === 'string' && ['description', 'title', '$comment'].includes(key) ? undefined : value,
  );
}

function hasPatterns(place: Presentation): boolean {
  return place.subschemas.some(([schema]) => isObject(schema.patternProperties));
}

/** Each key and index that either schema names, and one of each that stands for all the others. */
function tellingSteps(was: Presentation, now: Presentation): (string | number)[] {
  const keys = new Set([...was.keys.keys(), ...now.keys.keys()]);
  let other = '';
  while (keys.has(other)) other += '_';
  return [...keys, other, ...Array(Math.max(was.tupleLength, now.tupleLength) + 1).keys()];
}
