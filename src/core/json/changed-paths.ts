import { toPointer, type Path } from './pointer.ts';
import { isObject, own, sameJson, type Json } from './value.ts';

/** Pointers to the fields that differ. An array counts as one field. */
export function changedPaths(before: Json | undefined, after: Json | undefined, path: Path = []): string[] {
  if (!isObject(before) || !isObject(after)) return sameJson(before, after) ? [] : [toPointer(path)];
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].flatMap((key) => changedPaths(own(before, key), own(after, key), [...path, key]));
}
