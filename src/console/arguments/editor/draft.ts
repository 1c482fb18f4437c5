import { toPointer, valueAt, type Path } from '#core/json/pointer.ts';
import {
  isObject,
  kindOf,
  own,
  sameJson,
  type Json,
  type JsonKind,
  type JsonObject,
} from '#core/json/value.ts';
import { readableJson } from '../wording.ts';
import { readArguments } from './read-input.ts';

/** An edit in progress, with whatever is typed but cannot be read yet. */
export interface EditDraft {
  /** The arguments that the edit started from. */
  base: JsonObject;
  args: JsonObject;
  /** The text of number fields, with what is wrong with it. `args` has the last number that could be read. */
  typed: { path: Path; text: string; problem?: string }[];
  /** What each field held before its type was switched, by type and pointer. */
  setAside: Record<string, Json>;
  /** Present while the JSON editor is open. */
  json?: { text: string; problem?: string };
}

export function startDraft(original: JsonObject): EditDraft {
  return { base: original, args: original, typed: [], setAside: {} };
}

const isUnder = (path: Path, parent: Path) => parent.every((step, at) => path[at] === step);

/** `undefined` removes the value. Nothing else in the arguments is touched. */
export function setValue(draft: EditDraft, path: Path, value: Json | undefined): EditDraft {
  const args = withValue(draft.args, path, value) as JsonObject;
  const typed = draft.typed.filter((entry) => !isUnder(entry.path, path));
  const [list, index] = [path.slice(0, -1), path.at(-1)];
  if (value !== undefined || typeof index !== 'number') return { ...draft, args, typed };
  const movedUp = typed.map((entry) => {
    const at = entry.path[list.length];
    const moves = isUnder(entry.path, list) && typeof at === 'number' && at > index;
    return moves ? { ...entry, path: entry.path.with(list.length, at - 1) } : entry;
  });
  return { ...draft, args, typed: movedUp, setAside: {} };
}

function withValue(
  parent: Json | undefined,
  [step, ...rest]: Path,
  value: Json | undefined,
): Json | undefined {
  if (step === undefined) return value;
  const member = withValue(valueAt(parent, [step]), rest, value);
  if (Array.isArray(parent))
    return parent.toSpliced(Number(step), 1, ...(member === undefined ? [] : [member]));
  // A computed key defines an own property, even `__proto__`.
  const object = { ...(isObject(parent) && parent), [step]: member ?? null };
  if (member === undefined) delete object[step];
  return object;
}

export function setTyped(
  draft: EditDraft,
  path: Path,
  text: string,
  read: { value: Json } | { problem: string },
): EditDraft {
  const next = setValue(draft, path, 'value' in read ? read.value : (valueAt(draft.args, path) ?? 0));
  return { ...next, typed: [...next.typed, { path, text, ...('problem' in read && read) }] };
}

const BLANK = { string: '', boolean: false, null: null, array: [], object: {} };

/** Switching to another type and back brings the value back. */
export function setKind(draft: EditDraft, path: Path, kind: JsonKind | undefined): EditDraft {
  const pointer = toPointer(path);
  const current = valueAt(draft.args, path);
  const readable = !draft.typed.some((entry) => entry.problem && isUnder(entry.path, path));
  if (current !== undefined && readable) {
    draft = { ...draft, setAside: { ...draft.setAside, [kindOf(current) + pointer]: current } };
  }
  if (kind === undefined) return setValue(draft, path, undefined);
  const earlier = draft.setAside[kind + pointer];
  if (earlier !== undefined) return setValue(draft, path, earlier);
  if (kind !== 'number') return setValue(draft, path, BLANK[kind]);
  return setTyped(setValue(draft, path, 0), path, '', { problem: 'Enter a number' });
}

export function setJson(draft: EditDraft, text: string): EditDraft {
  const read = readArguments(text);
  return 'value' in read
    ? { ...draft, args: read.value, json: { text } }
    : { ...draft, json: { text, ...read } };
}

/** Text that is not JSON yet stays in the JSON editor, so that it is not lost. */
export function toggleJson(draft: EditDraft): EditDraft {
  if (draft.json?.problem) return draft;
  const fresh = { ...startDraft(draft.base), args: draft.args };
  return draft.json ? fresh : { ...fresh, json: { text: readableJson(draft.args) } };
}

/** When someone else has edited meanwhile, keeps their changes wherever this draft made none. */
export function rebase(draft: EditDraft, original: JsonObject): EditDraft {
  if (sameJson(draft.base, original)) return draft;
  const args = merge(draft.base, draft.args, original) as JsonObject;
  const typed = draft.typed.filter(({ path }) => sameJson(valueAt(args, path), valueAt(draft.args, path)));
  const json = draft.json && !draft.json.problem ? { text: readableJson(args) } : draft.json;
  return { ...draft, base: original, args, typed, json };
}

function merge(base: Json | undefined, mine: Json | undefined, theirs: Json | undefined): Json | undefined {
  if (sameJson(base, mine)) return theirs;
  if (!isObject(base) || !isObject(mine) || !isObject(theirs)) return mine;
  return Object.fromEntries(
    Object.keys({ ...theirs, ...mine }).flatMap((key) => {
      const value = merge(own(base, key), own(mine, key), own(theirs, key));
      return value === undefined ? [] : [[key, value]];
    }),
  );
}
