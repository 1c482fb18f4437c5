import { isObject, own, type Json, type JsonObject } from '../json/value.ts';
import { compilePattern, matchingCost } from './pattern.ts';
import { resolveReference } from './references.ts';

/**
 * How surely a subschema applies to a value: always, only in one `branch` of a choice, or `perhaps`,
 * when finding out would take a validator.
 */
export const Applies = { always: 0, branch: 1, perhaps: 2 } as const;
export type Subschema = [schema: JsonObject, applies: number];

/** The work left for one reading of a schema, so that none can stall its reader. */
export interface Budget {
  steps: number;
}

const listOf = (value: Json | undefined) => (Array.isArray(value) ? value : []);
const valuesOf = (value: Json | undefined) => (isObject(value) ? Object.values(value) : []);

/** `start` and all that it brings to the same value through references and combinators. */
export function expand(root: JsonObject, start: Subschema, budget: Budget): Subschema[] {
  const surest = new Map<JsonObject, number>();
  const queue = [start];
  const add = (schemas: (Json | undefined)[], applies: number) => {
    budget.steps -= schemas.length;
    for (const schema of schemas) if (isObject(schema)) queue.push([schema, applies]);
  };
  for (const [schema, applies] of queue) {
    if (budget.steps < 0) break;
    if ((surest.get(schema) ?? Infinity) <= applies) continue;
    surest.set(schema, applies);
    for (const ref of [schema.$ref, schema.$dynamicRef, schema.$recursiveRef]) {
      if (typeof ref !== 'string') continue;
      budget.steps -= ref.length;
      add([resolveReference(root, schema, ref)], applies);
    }
    add(listOf(schema.allOf), applies);
    const inBranch = Math.max(applies, Applies.branch);
    add(listOf(schema.anyOf).concat(listOf(schema.oneOf), schema.then ?? [], schema.else ?? []), inBranch);
    add(valuesOf(schema.dependentSchemas).concat(valuesOf(schema.dependencies)), inBranch);
  }
  return [...surest];
}

export function tupleOf(schema: JsonObject): Json[] {
  return listOf(schema.prefixItems ?? schema.items);
}

/** The subschemas that `parents` give to one member: a key of an object or an index of an array. */
export function declarationsOf(parents: Subschema[], step: string | number, budget: Budget): Subschema[] {
  const found: Subschema[] = [];
  const add = (schema: Json | undefined, applies: number) => {
    if (isObject(schema)) found.push([schema, applies]);
  };
  budget.steps -= parents.length;
  for (const [parent, applies] of parents) {
    if (typeof step === 'number') {
      add(
        tupleOf(parent)[step] ?? (Array.isArray(parent.items) ? parent.additionalItems : parent.items),
        applies,
      );
      continue;
    }
    const named = isObject(parent.properties) ? own(parent.properties, step) : undefined;
    add(named === true ? ANYTHING : named, applies);
    let others: number | null = named === undefined ? applies : null;
    for (const [source, schema] of isObject(parent.patternProperties)
      ? Object.entries(parent.patternProperties)
      : []) {
      const match = matches(source, step, budget);
      if (match !== false) add(schema, match ? applies : Applies.perhaps);
      if (match !== false && others !== null) others = match ? null : Applies.perhaps;
    }
    if (others !== null) add(parent.additionalProperties, others);
  }
  const evaluated = found.length > 0;
  for (const [parent, applies] of parents) {
    if (!evaluated)
      add(typeof step === 'number' ? parent.unevaluatedItems : parent.unevaluatedProperties, applies);
    if (typeof step === 'number') add(parent.contains, Applies.perhaps);
  }
  return found;
}

const ANYTHING: JsonObject = {};

/** `undefined` when the pattern is broken, or might take too long to try. */
function matches(source: string, key: string, budget: Budget): boolean | undefined {
  budget.steps -= 4;
  const cost = budget.steps < 0 ? Infinity : matchingCost(source, key.length);
  if (cost > 1e6) return undefined;
  budget.steps -= cost / 1000;
  try {
    return compilePattern(source).test(key);
  } catch {
    return undefined;
  }
}
