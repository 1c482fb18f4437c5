import { isObject, type Json, type JsonObject } from '../json/value.ts';
import { oneLine } from '../text/invisible.ts';
import { presentationOf, type Presentation } from './presentation.ts';

const TEXT_LENGTH = 80;
const LOOKED_AT = 24;

interface KeyArgument {
  label: string;
  text: string;
}

/** The few values that best tell one request from another, for a row of the queue. */
export function keyArguments(schema: JsonObject | null, args: JsonObject, max: number): KeyArgument[] {
  const found: (KeyArgument & { dullness: number })[] = [];
  let looks = LOOKED_AT;
  const collect = (place: Presentation, object: JsonObject, depth: number) => {
    const required = place.keyword('required');
    const nested: [Presentation, JsonObject][] = [];
    for (const key of place.order(object)) {
      if (looks-- <= 0) return;
      const [member, value = null] = [place.member(key), object[key]];
      if (member.hidden || member.advanced) continue;
      if (isObject(value)) {
        nested.push([member, value]);
        continue;
      }
      const optional = Array.isArray(required) && !required.includes(key);
      found.push({
        label: oneLine(place.labelOf(key), TEXT_LENGTH),
        text: summarize(member, value),
        dullness: dullnessOf(value) + depth + Number(optional),
      });
    }
    for (const [member, value] of nested) collect(member, value, depth + 1);
  };
  collect(presentationOf(schema), args, 0);
  const best = new Set(found.toSorted((a, b) => a.dullness - b.dullness).slice(0, max));
  return found.filter((one) => best.has(one)).map(({ label, text }) => ({ label, text }));
}

/** Without its label, `true` or `null` says nothing, and the start of a long text says little. */
function dullnessOf(value: Json): number {
  if (value === null || value === '' || typeof value === 'boolean') return 5;
  if (Array.isArray(value)) return value.length === 0 ? 5 : isObject(value[0]) ? 2 : 0;
  return typeof value === 'string' && value.length > TEXT_LENGTH ? 1 : 0;
}

function summarize(place: Presentation, value: Json): string {
  if (!Array.isArray(value)) return oneLine(textOf(value), TEXT_LENGTH);
  const head = value.slice(0, 3);
  const listable = head.every(
    (item, at) => !isObject(item) && !Array.isArray(item) && !place.member(at).hidden,
  );
  if (!listable || value.length === 0) return `${value.length} ${value.length === 1 ? 'item' : 'items'}`;
  const more = value.length > head.length ? ` +${value.length - head.length}` : '';
  return oneLine(head.map(textOf).join(', '), TEXT_LENGTH) + more;
}

function textOf(value: Json): string {
  return typeof value === 'string' && value.trim() ? value : JSON.stringify(value);
}
