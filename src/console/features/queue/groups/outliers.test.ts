import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findOddities } from './outliers.ts';

const many = (count: number, make: (at: number) => any) => Array.from({ length: count }, (_, at) => make(at));
const amounts = many(20, (at) => 45 + (at % 11));
const addresses = many(20, (at) => `user${at}@example.com`);

test.each([
  ['a large amount', amounts, 2500, '50× the median'],
  ['a large amount as text', amounts.map((amount) => `${amount}.00`), '2500.00', '50× the median'],
  ['an exact number', amounts, JSON.rawJSON('2500.00'), '50× the median'],
  ['a negative amount', amounts, -50, 'is negative'],
  ['another type', amounts, '50', 'string, where most are number'],
  ['a missing value', amounts, undefined, 'not sent, where most are number'],
  ['a value that the others leave out', many(20, () => undefined), true, 'not sent by most'],
  ['another domain', addresses, 'user@example.net', 'goes to example.net, not example.com'],
  [
    'one more recipient',
    addresses.map((to) => [to]),
    ['a@example.com', 'b@example.net'],
    'goes to example.com, example.net, not example.com',
  ],
  [
    'a link that only looks alike',
    many(20, (at) => `https://example.com/${at}`),
    'https://example.com@x.test/',
    /^goes to .*x\.test, not example\.com$/,
  ],
  ['a rare choice', many(20, () => 'staging'), 'production', 'differs from most'],
  ['an invisible character', many(20, (at) => `file${at}`), 'file\u202E', 'has invisible characters'],
  ['a long text', many(20, (at) => `note ${at % 10}`), 'x'.repeat(600), '100× the usual length'],
])('marks %s', (_, usual, odd, reason) => {
  const found = findOddities([...usual, odd]);
  expect([...found.keys()]).toEqual([20]);
  expect(found.get(20)).toMatch(reason);
});

test('marks nothing where nothing is usual', () => {
  expect(findOddities(many(200, (at) => `ord_${at}`)).size).toBe(0);
  expect(findOddities(many(200, (at) => at)).size).toBe(0);
  expect(findOddities(many(200, (at) => ['EUR', 'USD'][at % 2])).size).toBe(0);
  expect(findOddities([1, 1, 500]).size).toBe(0);
});

test('finds the one amount that is far above the rest, wherever it stands', async () => {
  const group = fc.array(fc.integer({ min: 50, max: 100 }), { minLength: 4, maxLength: 200 });
  const isFound = fc.property(group, fc.nat(), fc.integer({ min: 500 }), (usual, place, odd) => {
    const at = place % usual.length;
    expect(findOddities(usual.toSpliced(at, 0, odd)).get(at)).toMatch(/× the median$/);
  });
  await fc.assert(isFound, { seed: 4 });
});
