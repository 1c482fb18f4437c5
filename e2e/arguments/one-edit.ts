import { parseJson } from '#core/json/parse.ts';
import { fromPointer, leavesOf, toPointer, valueAt, type Path } from '#core/json/pointer.ts';
import { exactNumber, isNumber, kindOf, sameJson, type Json, type JsonObject } from '#core/json/value.ts';
import { compileSchema } from '#core/schema/compile.ts';
import type { Step } from './drive.ts';
import type { Case } from './truth.ts';

function withValue(args: JsonObject, path: Path, value: Json): JsonObject {
  const copy = parseJson(JSON.stringify(args)) as JsonObject;
  Object.defineProperty(valueAt(copy, path.slice(0, -1)), path.at(-1), { value, enumerable: true });
  return copy;
}

const BY_TYPE = { string: 'new', integer: 1, number: 1, boolean: true, array: [], object: {} };

function sampleOf(field: any) {
  const inner = field.anyOf?.[0] ?? field.allOf?.at(-1);
  return field.enum?.[0] ?? BY_TYPE[[field.type].flat()[0]] ?? (inner && sampleOf(inner));
}

/** Values for the parameters that `object` lacks, and for those of an object that it leaves empty. */
function additionsTo(root: any, schema: any, object: JsonObject, parent: Path) {
  const { properties = {} } = schema.$ref ? valueAt(root, fromPointer(schema.$ref.slice(1))) : schema;
  return Object.entries<any>(properties).flatMap(([key, field]) => {
    const path = [...parent, key];
    if (!Object.hasOwn(object, key)) return { path, value: undefined, other: sampleOf(field) };
    return sameJson(object[key], {}) ? additionsTo(root, field, {}, path) : [];
  });
}

/**
 * An edit of one field that the schema accepts, starting the search at the `turn`th field. `locked` has
 * pointers to leave alone. Gives no steps when the call has nothing to change.
 */
export function oneEdit(
  schema: any,
  args: JsonObject,
  turn: number,
  locked: string[] = [],
): Pick<Case, 'steps' | 'outcome'> {
  const check = compileSchema(schema);
  const listed = [...leavesOf(schema)].flatMap(([path, value]) => (path.at(-2) === 'enum' ? [value] : []));
  const sent = [...leavesOf(args)];
  const changes = sent
    .map((_, at) => sent[(at + turn) % sent.length])
    .flatMap(([path, value]) => othersThan(value, listed).map((other) => ({ path, value, other })));

  for (const { path, value, other } of [...changes, ...additionsTo(schema, schema, args, [])]) {
    const pointer = toPointer(path);
    if (other === undefined || locked.some((parent) => `${pointer}/`.startsWith(`${parent}/`))) continue;
    const outcome = withValue(args, path, other);
    if (check(outcome).kind !== 'valid') continue;
    if (kindOf(other) === 'array' || kindOf(other) === 'object')
      return { steps: [['press', pointer, 'Add']], outcome };
    const appends =
      typeof value === 'string' &&
      other === `${value}x` &&
      !listed.includes(other) &&
      !listed.includes(value);
    const step: Step = appends ? ['append', pointer, 'x'] : ['enter', pointer, JSON.stringify(other)];
    return { steps: [step], outcome };
  }
  return {};
}

function othersThan(value: Json, listed: Json[]): Json[] {
  if (typeof value === 'boolean') return [!value];
  if (typeof value !== 'string' && !isNumber(value)) return [];
  const near =
    typeof value === 'string'
      ? [
          `${value}x`,
          value.replace(/\d/, (digit) => (digit === '1' ? '2' : '1')),
          `x${value.slice(1)}`,
        ].filter((other, at) => at === 0 || !other.includes('\r'))
      : [
          exactNumber('9007199254740993'),
          Number(JSON.stringify(value)) - 1,
          Number(JSON.stringify(value)) + 1,
        ];
  return [...near, ...listed].filter((other) => kindOf(other) === kindOf(value) && !sameJson(other, value));
}
