import { toPointer, type Path } from '../json/pointer.ts';
import { canonicalJson, isObject, own, sameJson, type Json, type JsonObject } from '../json/value.ts';
import { presentationOf, type Presentation } from './presentation.ts';
import { MAX_ERRORS, type ArgumentError } from './verdict.ts';
import { membersOf, withoutHidden } from './visible-leaves.ts';

type Maybe = Json | undefined;
type Refuse = (path: Path, message: string) => void;

/**
 * An edit may not change, add or remove a hidden or read-only value. A hidden one that it leaves out is
 * carried over. `args` means nothing unless `errors` is empty.
 */
export function protectEdit(
  schema: JsonObject | null,
  current: JsonObject,
  edited: JsonObject,
): { args: JsonObject; errors: ArgumentError[] } {
  const errors: ArgumentError[] = [];
  const args = protect(presentationOf(schema), current, edited, [], (path, message) => {
    if (errors.length < MAX_ERRORS) errors.push({ path: toPointer(path), message });
  });
  return { args: isObject(args) ? args : edited, errors };
}

/** Whether `value`, or anything in it, is hidden or read-only. */
export function holdsProtected(place: Presentation, value: Maybe): boolean {
  return value !== undefined && firstProtected(place, value) !== undefined;
}

function protect(place: Presentation, current: Maybe, edited: Maybe, path: Path, refuse: Refuse): Maybe {
  if (sameJson(current, edited)) return edited;
  if (place.unread) {
    refuse(path, 'The schema is too complex to tell whether this may be changed');
    return edited;
  }
  if (edited === undefined && isAllHidden(place, current)) return current;
  if (!place.hidden && isObject(current) && isObject(edited)) {
    const keys = new Set([...Object.keys(edited), ...Object.keys(current)]);
    return Object.fromEntries(
      [...keys].flatMap((key) => {
        const value = protect(place.member(key), own(current, key), own(edited, key), [...path, key], refuse);
        return value === undefined ? [] : [[key, value]];
      }),
    );
  }
  if (!place.hidden && Array.isArray(current) && Array.isArray(edited)) {
    return protectItems(place, current, edited, path, refuse);
  }

  const lost = current === undefined ? undefined : firstProtected(place, current);
  const inside = lost ?? (edited === undefined ? undefined : firstProtected(place, edited));
  if (inside) {
    const replaced = inside.length === 0 && current !== undefined && edited !== undefined;
    const kind = place.at(inside).hidden ? 'hidden' : 'read-only';
    refuse(
      [...path, ...inside],
      `A ${kind} value cannot be ${replaced ? 'changed' : lost ? 'removed' : 'added'}`,
    );
  }
  return edited;
}

/** Items are matched by position, so a hidden value is carried over only where its item has not moved. */
function protectItems(
  place: Presentation,
  current: Json[],
  edited: Json[],
  path: Path,
  refuse: Refuse,
): Json[] {
  const look = (item: Json, at: number) => canonicalJson(withoutHidden(place.member(at), item));
  let looks: { byIndex: string[]; all: Set<string> } | undefined;
  const mayHaveMoved = (item: Json, at: number) => {
    if (!looks) {
      const byIndex = current.map(look);
      looks = { byIndex, all: new Set(byIndex) };
    }
    const now = look(item, at);
    return now !== looks.byIndex[at] && (current.length !== edited.length || looks.all.has(now));
  };

  const items: Json[] = [];
  for (let at = 0; at < Math.max(current.length, edited.length); at++) {
    const sent = edited[at];
    const item = protect(place.member(at), current[at], sent, [...path, at], refuse);
    if (item === undefined) continue;
    if (
      sent === undefined
        ? items.length < at || !place.member(at).hidden
        : !sameJson(item, sent) && mayHaveMoved(sent, at)
    ) {
      refuse([...path, at], 'An item that holds a hidden value cannot be moved or removed');
    }
    items.push(item);
  }
  return items;
}

function isAllHidden(place: Presentation, value: Maybe): boolean {
  if (place.hidden) return true;
  const members = membersOf(place, value);
  return members.length > 0 && members.every(([step, item]) => isAllHidden(place.member(step), item));
}

function firstProtected(place: Presentation, value: Json): Path | undefined {
  if (place.readonly) return [];
  if (place.subschemas.length === 0) return undefined;
  for (const [step, item] of membersOf(place, value)) {
    const rest = firstProtected(place.member(step), item);
    if (rest) return [step, ...rest];
  }
  return undefined;
}
