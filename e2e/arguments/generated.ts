import * as fc from 'fast-check';
import { toPointer, type Path } from '#core/json/pointer.ts';
import { exactNumber, type Json, type JsonObject } from '#core/json/value.ts';
import { oneEdit } from './one-edit.ts';
import type { Case } from './truth.ts';

/** A schema, the values that fit it, and where in such a value it has put an `x-hitl` mode. */
interface Shape {
  schema: object;
  values: fc.Arbitrary<Json>;
  marks?: (value: any, path: Path) => [mode: string, pointer: string][];
}

const PIECES = [
  '',
  ' ',
  '\n',
  '\r\n',
  '\r',
  '\t',
  '\0',
  '\u200B',
  '\u202E',
  '\u00A0',
  '😀',
  'שלום',
  '"',
  '\\',
];
const texts = fc.oneof(
  fc.constantFrom('', '1', '1.10', 'true', 'null', '[]', '{}', '2*3*4', '<b>a</b>', 'not sent'),
  fc
    .array(fc.oneof(fc.constantFrom(...PIECES), fc.string()), { maxLength: 5 })
    .map((parts) => parts.join('')),
);
const keys = fc.oneof(
  fc.constantFrom(
    '__proto__',
    'constructor',
    'a.b',
    'a/b',
    '~0',
    '',
    ' ',
    '0',
    'type',
    'ui:widget',
    '$ref',
    'é',
  ),
  fc.stringMatching(/^[a-z_]{1,6}$/),
);
const integers = fc.oneof(fc.integer(), fc.bigInt()).map((number) => exactNumber(String(number)));
const numbers = fc.oneof(
  integers,
  fc.constantFrom('1.10', '1.0', '-0', '1E3', '1e400', '0.12345678901234567890').map(exactNumber),
);
const scalars = fc.oneof(texts, numbers, fc.boolean(), fc.constant(null));

const leaves: fc.Arbitrary<Shape> = fc.oneof(
  fc.constantFrom<Shape>(
    { schema: { type: 'string' }, values: texts },
    { schema: { type: 'integer' }, values: integers },
    { schema: { type: 'number' }, values: numbers },
    { schema: { type: 'boolean' }, values: fc.boolean() },
    { schema: { type: 'null' }, values: fc.constant(null) },
    { schema: { type: ['string', 'number'] }, values: fc.oneof(texts, numbers) },
    { schema: { type: 'string', format: 'date-time' }, values: fc.constant('2026-03-04T09:00:00.50-03:30') },
    { schema: { type: 'array' }, values: fc.array(scalars, { maxLength: 3 }) },
    {
      schema: { type: 'object' },
      values: fc.dictionary(keys, scalars, { maxKeys: 3, noNullPrototype: true }),
    },
    { schema: {}, values: scalars },
  ),
  fc
    .array(scalars, { minLength: 1, maxLength: 4 })
    .map((listed) => ({ schema: { enum: listed }, values: fc.constantFrom(...listed) })),
);

function listOf(item: Shape): Shape {
  return {
    schema: { type: 'array', items: item.schema },
    values: fc.array(item.values, { maxLength: 3 }),
    marks: (list, path) => list.flatMap((value, at) => item.marks?.(value, [...path, at]) ?? []),
  };
}

function objectOf(shapes: fc.Arbitrary<Shape>): fc.Arbitrary<Shape> {
  const field = fc.record({
    key: keys,
    shape: shapes,
    mode: fc.constantFrom('show', 'show', 'show', 'advanced', 'readonly', 'hidden', 'undeclared'),
    required: fc.boolean(),
    notes: fc.record({ default: scalars, title: texts, description: texts }, { requiredKeys: [] }),
  });
  return fc.uniqueArray(field, { selector: ({ key }) => key, minLength: 1, maxLength: 5 }).map((fields) => {
    const declared = fields.filter(({ mode }) => mode !== 'undeclared');
    const entries = fields.map(({ key, shape, required }) =>
      (required ? shape.values : fc.option(shape.values, { nil: undefined, freq: 3 })).map((value) => [
        key,
        value,
      ]),
    );
    return {
      schema: {
        type: 'object',
        required: declared.filter(({ required }) => required).map(({ key }) => key),
        properties: Object.fromEntries(
          declared.map(({ key, shape, mode, notes }) => [key, { ...shape.schema, ...notes, 'x-hitl': mode }]),
        ),
      },
      values: fc
        .tuple(...entries)
        .map((all) => Object.fromEntries(all.filter(([, value]) => value !== undefined))),
      marks: (object, path) =>
        declared.flatMap(({ key, shape, mode }) => [
          [mode, toPointer([...path, key])] as [string, string],
          ...((Object.hasOwn(object, key) && shape.marks?.(object[key], [...path, key])) || []),
        ]),
    };
  });
}

let anchors = 0;

/** The ways in which schema generators say the same thing. */
const WRAPPERS: ((shape: Shape) => Shape)[] = [
  (shape) => ({ ...shape, schema: { allOf: [shape.schema] } }),
  (shape) => {
    const $anchor = `a${anchors++}`;
    return { ...shape, schema: { $ref: `#${$anchor}`, $defs: { it: { ...shape.schema, $anchor } } } };
  },
  (shape) => ({
    schema: { anyOf: [shape.schema, { type: 'null' }] },
    values: fc.option(shape.values),
    marks: (value, path) => (value === null ? [] : (shape.marks?.(value, path) ?? [])),
  }),
];

function shapesOf(depth: number): fc.Arbitrary<Shape> {
  if (depth === 0) return leaves;
  const inner = shapesOf(depth - 1);
  const wrapped = fc.tuple(inner, fc.constantFrom(...WRAPPERS)).map(([shape, wrap]) => wrap(shape));
  return fc.oneof(leaves, leaves, wrapped, inner.map(listOf), objectOf(inner));
}

export async function generatedCases(seed: number, numRuns: number): Promise<Case[]> {
  const calls = objectOf(shapesOf(3)).chain((shape) => shape.values.map((args) => ({ ...shape, args })));
  return (await fc.sample(calls, { seed, numRuns })).map(({ schema, args, marks }, at) => {
    const marked = (...modes: string[]) =>
      marks(args, []).flatMap(([mode, pointer]) => (modes.includes(mode) ? [pointer] : []));
    return {
      name: `case ${at} of seed ${seed}, ${JSON.stringify({ schema, args })}`,
      schema,
      args: args as JsonObject,
      hidden: marked('hidden'),
      ...oneEdit(schema, args as JsonObject, at, marked('hidden', 'readonly')),
    };
  });
}
