import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../json/parse.ts';
import { exactNumber } from '../json/value.ts';
import { compileSchema } from './compile.ts';
import { compareNumbers, isMultipleOf } from './decimal.ts';
import { hasCorpus, readCorpus } from './testing/corpus.ts';

function check(field: string, value: string, extra = '') {
  const verdict = compileSchema(parseJson(`{${extra}"properties":{"v":${field}}}`))(
    parseJson(`{"v":${value}}`),
  );
  if (verdict.kind !== 'invalid') return verdict.kind;
  return verdict.errors.map(({ path, message }) => `${path}: ${message}`).join('; ');
}

test.each([
  ['{"maximum":9007199254740992}', '9007199254740993', '/v: Must be at most 9007199254740992'],
  ['{"minimum":9007199254740993}', '9007199254740992', '/v: Must be at least 9007199254740993'],
  ['{"exclusiveMinimum":0}', '1e-400', 'valid'],
  ['{"minimum":0,"exclusiveMinimum":true}', '0.0', '/v: Must be more than 0'],
  ['{"multipleOf":0.01}', '0.07', 'valid'],
  ['{"multipleOf":0.01}', '0.075', '/v: Must be a multiple of 0.01'],
  ['{"multipleOf":3}', '1e999999999', '/v: Must be a multiple of 3'],
  ['{"type":"integer"}', '1.0', 'valid'],
  ['{"type":"integer"}', '1e400', 'valid'],
  ['{"type":"integer"}', '9007199254740993.5', '/v: Must be a whole number'],
  ['{"const":9007199254740993}', '9007199254740992', '/v: Must be 9007199254740993'],
  ['{"enum":[{"a":1.1,"b":2},1,1]}', '{"b":2,"a":1.10}', 'valid'],
  ['{"enum":[1,true]}', '"1"', '/v: Must be one of 1, true'],
  ['{"uniqueItems":true}', '[9007199254740992,9007199254740993]', 'valid'],
  ['{"uniqueItems":true}', '[1,1.0]', '/v: Must not repeat an item'],
  ['{"items":{"maximum":1}}', '[1,1.00000000000000000001]', '/v/1: Must be at most 1'],
  [
    '{"items":[{"type":"string"}],"additionalItems":false}',
    '[1,2]',
    '/v: Must have at most 1 item; /v/0: Must be text',
  ],
  ['{"prefixItems":[{"type":"string"}],"items":{"type":"number"}}', '["a",2]', 'valid'],
  ['{"items":{"type":"number"},"unevaluatedItems":false}', '[1,2]', 'valid'],
  ['{"pattern":"^a\\\\_$"}', '"a_"', 'valid'],
  ['{"pattern":"^\\\\p{L}$"}', '"é"', 'valid'],
  ['{"format":"email"}', '"x"', '/v: Must be an email address'],
  ['{"format":"unheard-of","id":"x"}', '"x"', 'valid'],
  ['{"required":["a/b","constructor"]}', '{}', '/v/a~1b: Required; /v/constructor: Required'],
  ['{"properties":{"__proto__":{"type":"string"}}}', '{"__proto__":1}', '/v/__proto__: Must be text'],
  ['{"additionalProperties":false}', '{"x":1}', '/v/x: The tool does not accept this field'],
  ['{"propertyNames":{"enum":["a"]}}', '{"a":1,"x":1}', '/v/x: This name is not allowed'],
  ['{"anyOf":[{"type":"string"},{"type":"null"}]}', '1', '/v: Must be text or null'],
  ['{"anyOf":[{"type":"object","required":["a"]},{"type":"null"}]}', '{}', '/v/a: Required'],
  ['{"oneOf":[{"required":["a"]},{"required":["b"]}]}', '{}', '/v: Does not fit any of the allowed forms'],
  ['false', '1', '/v: This value is not allowed'],
  ['{"type":"float"}', '1', 'unchecked'],
  ['{"$ref":"#/nowhere"}', '1', 'unchecked'],
  ['{"$ref":"#/properties/v"}', '1', 'unchecked'],
  ['{"allOf":[{"$ref":"#/properties/v"}]}', '1', 'unchecked'],
])('%s given %s is %s', (field, value, expected) => {
  expect(check(field, value)).toBe(expected);
});

test.each([
  'draft-04/schema#',
  'draft-06/schema#',
  'draft-07/schema',
  'draft/2019-09/schema',
  'draft/2020-12/schema',
])('checks a schema that declares %s', (dialect) => {
  const declared = `"$schema":"http://json-schema.org/${dialect}",`;
  expect(check('{"maximum":1}', '1', declared)).toBe('valid');
  expect(check('{"maximum":1}', '2', declared)).toBe('/v: Must be at most 1');
});

test('neither a shared $id nor $async lets a value through', () => {
  expect(check('{"maximum":9}', '5', '"$id":"https://example.com/a",')).toBe('valid');
  expect(check('{"maximum":1}', '5', '"$id":"https://example.com/a","$async":true,')).toBe(
    '/v: Must be at most 1',
  );
});

test('decimals compare and divide as scaled integers do', async () => {
  const scaled = fc.tuple(fc.oneof(fc.bigInt(-30n, 30n), fc.bigInt()), fc.integer({ min: -6, max: 6 }));
  await fc.assert(
    fc.property(scaled, scaled, (first, second) => {
      const pair = [first, second];
      const [a, b] = pair.map(([digits, power]) => exactNumber(`${digits}e${power}`));
      const [x, y] = pair.map(([digits, power]) => digits * 10n ** BigInt(power + 6));
      expect(Math.sign(compareNumbers(a, b)) + 0).toBe(Number(x > y) - Number(x < y));
      if (y > 0n) expect(isMultipleOf(a, b)).toBe(x % y === 0n);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.skipIf(!hasCorpus)('every sample of the corpus is valid', () => {
  const faults = readCorpus('tools').flatMap(({ name, inputSchema, samples }) =>
    samples
      .map(compileSchema(inputSchema))
      .flatMap((verdict) => (verdict.kind === 'valid' ? [] : { name, verdict })),
  );
  expect(faults).toEqual([]);
});

test('a parameter named __proto__ can hold an anchor, and be referred to', () => {
  const properties = {
    ['__proto__']: { $anchor: 'count', type: 'integer' },
    a: { $ref: '#count' },
    b: { $ref: '#/properties/__proto__' },
  };
  expect(compileSchema({ properties })({ ['__proto__']: 'x', a: 'x', b: 'x' })).toMatchObject({
    errors: [{ path: '/a' }, { path: '/b' }, { path: '/__proto__' }],
  });
});
