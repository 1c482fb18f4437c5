import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { valueAt } from '#core/json/pointer.ts';
import { presentationOf } from '#core/schema/presentation.ts';
import { formFields } from './form-fields.ts';

const fieldsOf = (schema, args) => formFields(presentationOf(schema), args, {}, []);

test('offers the fields of the branch that the value is in', () => {
  const branch = (type, key) => ({ properties: { type: { const: type }, [key]: {} } });
  const fields = fieldsOf({ oneOf: [branch('card', 'last4'), branch('bank', 'iban')] }, { type: 'bank' });
  expect([...fields.keys()]).toEqual(['', '/type', '/iban']);
  expect([...fields.get('/type').allowed.listed.values()]).toEqual(['card', 'bank']);
});

test('a long list is cut, and its neighbours are not', () => {
  const fields = fieldsOf(null, { rows: Array.from({ length: 5000 }, (_, id) => ({ id })), force: true });
  expect(fields.get('/rows').left.more).toBe(4990);
  expect(fields.get('/force').value).toBe(true);
});

test('any nonsense for a schema still gives fields that hold the true values', async () => {
  const keywords =
    'a type properties items prefixItems enum const required anyOf allOf then $ref $id title patternProperties additionalProperties dependencies x-hitl';
  const { object } = fc.letrec((tie) => ({
    object: fc.dictionary(fc.constantFrom(...keywords.split(' ')), tie('any'), {
      maxKeys: 5,
      noNullPrototype: true,
    }),
    any: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 1, '#', '#/%', '(', 'hidden', 'object', 'integer'),
      tie('object'),
      fc.array(tie('any'), { maxLength: 2 }),
    ),
  }));
  await fc.assert(
    fc.property(object, object, (schema, args) => {
      for (const { path, value } of fieldsOf(schema, args).values()) expect(value).toBe(valueAt(args, path));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
