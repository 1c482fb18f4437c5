import { toPointer, valueAt, type Path } from '#core/json/pointer.ts';
import { isObject, kindOf, type Json, type JsonKind, type JsonObject } from '#core/json/value.ts';
import type { Presentation } from '#core/schema/presentation.ts';
import { holdsProtected } from '#core/schema/protected.ts';
import { unsentKeys } from '#core/schema/unsent.ts';
import { labelOf } from '../wording.ts';
import { allowedAt, requiredKeys, type Allowed } from './allowed.ts';

/** About how many controls are drawn before the reviewer asks for more. */
const ROOM = 120;
/** A list or an object with more members than `most` starts with only the `first` of them. */
const PAGES = { list: { most: 20, first: 10 }, object: { most: ROOM, first: 30 } };

export interface FormField {
  path: Path;
  pointer: string;
  label: string;
  parent: Presentation;
  place: Presentation;
  allowed: Allowed;
  value: Json | undefined;
  /** The type of the value or, when there is none or it is null, of what typing would make. */
  kind: JsonKind;
  widget: 'text' | 'number' | 'choice' | 'group';
  required: boolean;
  /** Named by the schema, so it keeps its row while it is not sent. */
  named: boolean;
  /** Holds a hidden or read-only value, so it cannot be removed or replaced as a whole. */
  pinned: boolean;
  /** Removing it would move a hidden or read-only value in a later item. */
  holdsPlace: boolean;
  members: FormField[];
  left: { more: number; advanced: number };
}

/** How many members the reviewer has asked to see, by pointer. Asking also brings out the advanced ones. */
export type Opened = Record<string, number>;

/** Every field of the form by its pointer. Like the review, it is drawn from the values. */
export function formFields(root: Presentation, args: JsonObject, opened: Opened, inFocus: string[]) {
  const fields = new Map<string, FormField>();
  const add = (parent: Presentation, place: Presentation, path: Path, value: Json | undefined): FormField => {
    const step = path.at(-1) ?? '';
    const allowed = allowedAt(place);
    const kind = value === undefined || value === null ? (allowed.kinds[0] ?? 'string') : kindOf(value);
    const field: FormField = {
      path,
      pointer: toPointer(path),
      label: labelOf(parent, step),
      parent,
      place,
      allowed,
      value,
      kind,
      widget: widgetOf(kind, allowed),
      required: false,
      named: typeof step === 'string' && parent.keys.has(step),
      pinned: holdsProtected(place, value),
      holdsPlace: false,
      members: [],
      left: { more: 0, advanced: 0 },
    };
    fields.set(field.pointer, field);
    return field;
  };

  add(root, root, [], args);
  // Breadth first, since a map's iterator reaches what is added to it. So room runs out in the depths.
  for (const field of fields.values()) {
    const { place, value, path, pointer } = field;
    if (field.widget !== 'group') continue;
    const asked = opened[pointer];
    const steps = stepsOf(place, value).filter((step) => !place.member(step).hidden);
    const isOffered = (step: string | number) =>
      asked !== undefined ||
      !place.member(step).advanced ||
      inFocus.some((other) => `${other}/`.startsWith(`${pointer}${toPointer([step])}/`));
    const offered = steps.filter(isOffered);
    const { most, first } = PAGES[Array.isArray(value) ? 'list' : 'object'];
    const firstPage = fields.size > ROOM ? 0 : offered.length > most ? first : most;
    const shown = offered.slice(0, Math.max(asked ?? 0, firstPage));
    const required = requiredKeys(place);
    const lastPinned =
      field.pinned && Array.isArray(value)
        ? value.findLastIndex((item, at) => holdsProtected(place.member(at), item))
        : -1;
    field.left = { more: offered.length - shown.length, advanced: steps.length - offered.length };
    field.members = shown.map((step) =>
      Object.assign(add(place, place.member(step), [...path, step], valueAt(value, [step])), {
        required: required.has(step),
        holdsPlace: Number(step) < lastPinned,
      }),
    );
  }
  return fields;
}

function widgetOf(kind: JsonKind, allowed: Allowed): FormField['widget'] {
  if (kind === 'array' || kind === 'object') return 'group';
  if (allowed.closed || kind === 'boolean' || kind === 'null') return 'choice';
  return kind === 'number' ? 'number' : 'text';
}

function stepsOf(place: Presentation, value: Json | undefined): (string | number)[] {
  if (Array.isArray(value)) return [...value.keys()];
  if (!isObject(value)) return [];
  const unsent = unsentKeys(place, value).filter((key) => !place.member(key).readonly);
  return place.order({ ...value, ...Object.fromEntries(unsent.map((key) => [key, null])) });
}
