import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactNumber, sameJson } from '#core/json/value.ts';
import { changesBetween, wordChanges } from './changes.ts';

test('tells apart spelling, type, null and absence', () => {
  expect(
    changesBetween({ a: 1.1, b: 1, c: null }, { a: exactNumber('1.10'), b: '1' }).map(({ path }) => path),
  ).toEqual([['a'], ['b'], ['c']]);
});

test('removing the first of 5,000 items is one change', () => {
  const items = Array.from({ length: 5000 }, (_, id) => ({ id }));
  expect(changesBetween(items, items.slice(1))).toEqual([{ path: [0], before: { id: 0 }, after: undefined }]);
});

test('one word changed in a long text is all that is marked', () => {
  const filler = 'lorem ipsum '.repeat(40_000);
  const runs = wordChanges(`${filler}refund 100 now ${filler}`, `${filler}refund 109 now ${filler}`);
  expect(runs.filter((run) => run.added || run.removed).map((run) => run.value)).toEqual(['100', '109']);
});

test('changed words in a row are one phrase, without the space after it', () => {
  const runs = wordChanges(
    'We refund the full amount to you in five days',
    'We refund half to you in ten days',
  );
  const marked = runs.filter((run) => run.added || run.removed);
  expect(marked.map((run) => run.value)).toEqual(['the full amount', 'half', 'five', 'ten']);
});

test('no change goes unreported', async () => {
  const lists = fc.array(fc.oneof(fc.nat(2), fc.array(fc.nat(1), { maxLength: 2 })), { maxLength: 4 });
  const text = fc.string({ unit: fc.constantFrom('a', 'bc', ' ', '\r', '\n', '😀', '😁') });
  await fc.assert(
    fc.property(lists, lists, text, text, (a, b, before, after) => {
      expect(changesBetween(a, b).length === 0).toBe(sameJson(a, b));
      const runs = wordChanges(before, after);
      const without = (side) => runs.map((run) => (run[side] ? '' : run.value)).join('');
      expect([without('added'), without('removed')]).toEqual([before, after]);
      expect(runs.every((run) => run.value.isWellFormed())).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
