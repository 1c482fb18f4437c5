import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { asShown, readArguments, readNumber, readText } from './read-input.ts';

test.each(['1.10', '9007199254740993', '-0', '1e400', ' 5 '])('the number %j keeps its spelling', (text) => {
  expect(JSON.stringify(readNumber(text, false).value)).toBe(text.trim());
});

test.each(['1,5', '1 000', '1\u00A0000', '1_000', '0x10', '010', '1.', '١', 'Infinity', '5%', ''])(
  '%j is not read as a number',
  (text) => expect(readNumber(text, false)).toHaveProperty('problem'),
);

test('1.000 is not taken for one where a whole number is wanted', () => {
  expect(readNumber('1.000', true)).toHaveProperty('problem');
});

test('pasted JSON may have a byte order mark, but no repeated key', () => {
  expect(readArguments('\uFEFF{\r\n"a": 1}\r\n')).toEqual({ value: { a: 1 } });
  expect(readArguments('{"a":1,"a":2}').problem).toMatch(/appears twice/);
  expect(readArguments('[]').problem).toMatch(/object/);
});

test('line ends stay as they are, and a new one follows the text', () => {
  expect(readText('a\r\nb\nc\rd', 'a\nB\nc\nd')).toBe('a\r\nB\nc\rd');
  expect(readText('a\r\nb', 'a\nb\nc')).toBe('a\r\nb\r\nc');
});

test('the text that is sent always looks like the text that was typed', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\r', '\n', '\r\n') });
  await fc.assert(
    fc.property(text, text.map(asShown), (before, typed) => {
      expect(asShown(readText(before, typed))).toBe(typed);
      expect(readText(before, asShown(before))).toBe(before);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
