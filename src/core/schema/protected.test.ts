import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newlyHidden } from './newly-hidden.ts';
import { presentationOf } from './presentation.ts';
import { protectEdit } from './protected.ts';
import { withoutHidden } from './visible-leaves.ts';

const hidden = { 'x-hitl': 'hidden' };
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const refused = (schema, current, edited) =>
  protectEdit(schema, current, edited).errors.map(({ path }) => path);

const WAYS_TO_MARK = Object.entries({
  properties: (mark) => object({ k: mark }),
  $ref: (mark) => object({ k: { $ref: '#/$defs/a%20b' } }, { $defs: { 'a b': mark } }),
  $anchor: (mark) => object({ k: { $ref: '#m' } }, { $defs: { a: { $anchor: 'm', ...mark } } }),
  $id: (mark) =>
    object({ k: { $ref: 'm' } }, { $id: 'https://example.com/s', $defs: { a: { $id: 'm', ...mark } } }),
  allOf: (mark) => ({ allOf: [object({ k: {} }), object({ k: mark })] }),
  anyOf: (mark) => object({ k: { anyOf: [mark, { type: 'null' }] } }),
  oneOf: (mark) => ({ oneOf: [object({ k: mark }), object({ other: {} })] }),
  additionalProperties: (mark) => object({ free: {} }, { additionalProperties: mark }),
  unevaluatedProperties: (mark) => object({ free: {} }, { unevaluatedProperties: mark }),
  patternProperties: (mark) => ({ patternProperties: { '^k': mark } }),
  dependentSchemas: (mark) => ({ dependentSchemas: { free: object({ k: mark }) } }),
});

test.each(WAYS_TO_MARK)('a value marked through %s is protected', (_way, schemaWith) => {
  for (const mark of [hidden, { 'x-hitl': 'readonly' }, { readOnly: true }]) {
    const schema = schemaWith(mark);
    expect(refused(schema, { k: 1, free: 1 }, { k: 1, free: 2 })).toEqual([]);
    expect(refused(schema, { k: 1 }, { k: 2 })).toEqual(['/k']);
    expect(refused(schema, {}, { k: 2 })).toEqual(['/k']);
    expect(refused(schema, { k: 1 }, {})).toEqual(mark === hidden ? [] : ['/k']);
  }
  expect(protectEdit(schemaWith(hidden), { k: 1 }, { free: 2 }).args).toEqual({ k: 1, free: 2 });
  expect(newlyHidden(schemaWith({}), schemaWith(hidden))).toBe(true);
  expect(newlyHidden(schemaWith(hidden), schemaWith({}))).toBe(false);
  expect(newlyHidden(schemaWith(hidden), schemaWith({ ...hidden, description: 'New' }))).toBe(false);
});

test('a parent cannot take a protected value away with it', () => {
  const schema = object({ p: object({ k: hidden }) });
  expect(refused(schema, { p: { k: 1, a: 1 } }, {})).toEqual(['/p/k']);
  expect(refused(schema, { p: { k: 1 } }, { p: null })).toEqual(['/p/k']);
  expect(refused(schema, { p: null }, { p: { k: 1 } })).toEqual(['/p/k']);
  expect(refused(schema, { p: { a: 1 } }, {})).toEqual([]);
  expect(protectEdit(schema, { p: { k: 1 } }, {})).toEqual({ args: { p: { k: 1 } }, errors: [] });
});

test('a hidden value never lands on another item', () => {
  const schema = object({ rows: { items: object({ id: hidden }) } });
  const current = {
    rows: [
      { id: 1, n: 'a' },
      { id: 2, n: 'b' },
    ],
  };
  const edit = (...names) => protectEdit(schema, current, { rows: names.map((n) => ({ n })) });
  expect(edit('a', 'c')).toEqual({
    args: {
      rows: [
        { id: 1, n: 'a' },
        { id: 2, n: 'c' },
      ],
    },
    errors: [],
  });
  expect(edit('a', 'b', 'c').errors).toEqual([]);
  for (const moved of [edit('b', 'a'), edit('b'), edit('a'), edit('c', 'a', 'b')])
    expect(moved.errors).not.toEqual([]);
});

test('a value in doubt is shown and cannot be changed', () => {
  const key = `${'a'.repeat(50)}!`;
  for (const schema of [
    { patternProperties: { '^(a+)+$': hidden } },
    { oneOf: [object({ [key]: hidden }), object({ [key]: {} })] },
  ]) {
    expect(presentationOf(schema).member(key).hidden).toBe(false);
    expect(refused(schema, { [key]: 1 }, { [key]: 2 })).toEqual([`/${key}`]);
  }
});

test('a cyclic schema is read, and one too large to read refuses the edit', () => {
  const cyclic = object({ next: { $ref: '#' }, k: hidden }, { allOf: [{ $ref: '#' }] });
  expect(refused(cyclic, { next: { next: { k: 1 } } }, { next: { next: { k: 2 } } })).toEqual([
    '/next/next/k',
  ]);
  expect(newlyHidden(cyclic, { ...cyclic, required: ['k'] })).toBe(false);
  const wide = { allOf: Array.from({ length: 20_000 }, () => ({})) };
  const filled = (value) => Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => [`k${at}`, value]));
  expect(protectEdit(wide, filled(1), filled(2)).errors[0].message).toMatch(/too complex/);
});

test('pointing a shown parameter at a hidden definition hides it anew', () => {
  const $defs = { secret: hidden, open: {} };
  const schema = (name) =>
    object({ a: { $ref: '#/$defs/secret' }, b: { $ref: `#/$defs/${name}` } }, { $defs });
  expect(newlyHidden(schema('open'), schema('secret'))).toBe(true);
  expect(newlyHidden(object({ a: hidden }), object({ a: hidden, added: {} }))).toBe(false);
});

const key = fc.constantFrom('a', 'b', '__proto__');
const keyed = (item) => fc.array(fc.tuple(key, item), { maxLength: 3 }).map(Object.fromEntries);
const values = (depth) =>
  depth === 0
    ? fc.constantFrom(1, 2, null)
    : fc.oneof(values(0), keyed(values(depth - 1)), fc.array(values(depth - 1), { maxLength: 2 }));
const schemas = (depth) =>
  depth === 0
    ? fc.constantFrom({}, hidden, { readOnly: true })
    : fc.oneof(
        schemas(0),
        keyed(schemas(depth - 1)).map((all) => object(all)),
        schemas(depth - 1).map((items) => ({ items })),
      );
const [anySchema, anyArgs] = [keyed(schemas(2)).map((all) => object(all)), keyed(values(2))];

/** An independent reading of the generated schemas. */
function marked(schema, value, isMarked, path = '') {
  if (schema && isMarked(schema)) return { [path]: value };
  if (!schema || typeof value !== 'object' || !value) return {};
  const schemaOf = (step) =>
    Array.isArray(value)
      ? schema.items
      : Object.getOwnPropertyDescriptor(schema.properties ?? {}, step)?.value;
  const parts = Object.entries(value).map(([step, item]) =>
    marked(schemaOf(step), item, isMarked, `${path}/${step}`),
  );
  return Object.assign({}, ...parts);
}

test('an accepted edit has the protected values that the arguments had', async () => {
  const isProtected = (schema) => schema === hidden || schema.readOnly;
  await fc.assert(
    fc.property(anySchema, anyArgs, anyArgs, (schema, current, edited) => {
      const { args, errors } = protectEdit(schema, current, edited);
      if (errors.length === 0)
        expect(marked(schema, args, isProtected)).toEqual(marked(schema, current, isProtected));
      const stripped = withoutHidden(presentationOf(schema), current);
      expect(protectEdit(schema, current, stripped)).toEqual({ args: current, errors: [] });
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('unless newly hidden, every value that was shown still is', async () => {
  await fc.assert(
    fc.property(anySchema, anySchema, anyArgs, (before, after, args) => {
      if (newlyHidden(before, after)) return;
      const [was, now] = [before, after].map((schema) =>
        Object.keys(marked(schema, args, (one) => one === hidden)),
      );
      expect(now.filter((path) => !was.some((old) => `${path}/`.startsWith(`${old}/`)))).toEqual([]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
