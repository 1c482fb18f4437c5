import { expect, test } from 'vitest';
import { compileSchema } from '#core/schema/compile.ts';
import { TOOLS } from '#mocks/tenant/catalog.ts';
import { exampleArguments } from './example-arguments.ts';

// Text that fits a pattern is not made up.
const WITHOUT_PATTERNS = Object.entries(TOOLS).filter(
  ([, tool]) => !JSON.stringify(tool).includes('"pattern"'),
);

test.each(WITHOUT_PATTERNS)('the example for %s fits its schema', (_name, { input_schema }) => {
  expect(compileSchema(input_schema)(exampleArguments(input_schema))).toEqual({ kind: 'valid' });
});

test("takes the schema's own values first, and ends on a schema that refers to itself", () => {
  const properties = {
    a: { examples: ['x'], default: 'y' },
    b: { default: false },
    c: { enum: [3] },
    next: { $ref: '#' },
  };
  const example = exampleArguments({ type: 'object', properties });
  expect(example).toMatchObject({ a: 'x', b: false, c: 3, next: { next: { a: 'x' } } });
  expect(exampleArguments(null)).toEqual({});
});
