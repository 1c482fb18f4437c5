import { isObject, own, type Json } from './value.ts';

export type Path = readonly (string | number)[];

/** RFC 6901. */
export function toPointer(path: Path): string {
  return path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

export function fromPointer(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>((value, step) => {
    if (Array.isArray(value)) return value[Number(step)];
    return isObject(value) ? own(value, String(step)) : undefined;
  }, root);
}

/** Every scalar and empty container in `value`, in document order. */
export function* leavesOf(value: Json, path: Path = []): Generator<[Path, Json]> {
  const entries = Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : [];
  let empty = true;
  for (const [step, item] of entries) {
    empty = false;
    yield* leavesOf(item, [...path, step]);
  }
  if (empty) yield [path, value];
}
