import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeInvisible, oneLine, revealInvisible, splitInvisible } from './invisible.ts';

test('names what cannot be seen, and leaves words and emoji alone', () => {
  expect(revealInvisible('a\r\n\0\u200B\u{E0041}\uD800\u00A0')).toBe(
    'a‹CR›↵‹NUL›‹U+200B›‹U+E0041›‹U+D800›‹U+00A0›',
  );
  expect(revealInvisible('é שלום ❤️ 👩🏽‍💻')).toBe('é שלום ❤️ 👩🏽‍💻');
  expect(revealInvisible('❤\uFE0F\uFE0F')).toBe('❤\uFE0F‹U+FE0F›');
  expect(oneLine('a😀', 2)).toBe('a…');
});

test('splitting and escaping lose nothing', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(splitInvisible(text).join('')).toBe(text);
      expect(JSON.parse(escapeInvisible(JSON.stringify([text], null, 2)))).toEqual([text]);
    }),
    { seed: 1 },
  );
});
