import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonTooDeep, parseJson, parseStored } from './parse.ts';
import { canonicalJson, sameJson } from './value.ts';

test.each([
  '{"id":9007199254740993}',
  '{"a":1.10,"b":1.0,"c":0.12345678901234567890,"d":-0,"e":1E5,"f":1e400}',
  '{"m":{"__proto__":"x","constructor":1.50}}',
  '{"text":"a\\r\\nb\\u0000\\ud800","quote":"\\\\","colon":"\\":1.0"}',
])('writes %s back unchanged', (text) => {
  expect(JSON.stringify(parseJson(text))).toBe(text);
});

test.each(['{"a":1,"a":1}', '{"x":[{"a":1,"\\u0061":2}]}'])('refuses the duplicate key in %s', (text) => {
  expect(() => parseJson(text)).toThrow('The key "a" appears twice');
});

test('refuses deep nesting before parsing', () => {
  expect(() => parseJson('['.repeat(1_000_000))).toThrow(JsonTooDeep);
});

test('tells spellings apart and ignores key order', () => {
  expect(sameJson(parseJson('{"a":1.0}'), parseJson('{"a":1}'))).toBe(false);
  expect(canonicalJson(parseJson('{"b":1.0,"a":[]}'))).toBe(canonicalJson(parseJson('{"a":[],"b":1.0}')));
});

test('agrees with JSON.parse on any document', async () => {
  await fc.assert(
    fc.property(fc.json({ maxDepth: 5, stringUnit: 'binary' }), (text) => {
      expect(parseJson(text)).toEqual(JSON.parse(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('stored text keeps every spelling of a number, wherever it stands', async () => {
  const spelling = fc.stringMatching(/^-?(0|[1-9]\d{0,22})(\.\d{1,20})?([eE][+-]?\d{1,3})?$/);
  const place = fc.constantFrom('#', '[#]', '[#,1]', '["a",#]', '{"a":#}', '{"a":#,"b":"1:2.5,"}');
  await fc.assert(
    fc.property(place, spelling, (around, number) => {
      const text = around.replace('#', number);
      expect(JSON.stringify(parseStored(text))).toBe(text);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
