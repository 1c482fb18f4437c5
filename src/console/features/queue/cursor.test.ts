import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance, settle, step } from './cursor.ts';

/** A capital letter is a request that the reviewer cannot approve. */
const rowsOf = (ids: string, offset = 0, total = offset + ids.length): any => ({
  items: ids.split('').map((id) => ({ id, allowed_actions: /[a-z]/.test(id) ? ['approve'] : [] })),
  offset,
  total,
});
const at = (id: string, index: number) => ({ id, index, moves: 1 });

test('steps to a neighbour, and stops at the ends', () => {
  expect(step(at('b', 1), rowsOf('abc'), 1).id).toBe('c');
  expect(step(at('c', 2), rowsOf('abc'), 1).id).toBe('c');
  expect(step(at('a', 0), rowsOf('abc'), -1).id).toBe('a');
  expect(step({ id: 'linked', moves: 1 }, rowsOf('abc'), 1).id).toBe('a');
});

test('skips nothing after the open row has left the list', () => {
  expect(step(at('b', 1), rowsOf('acd'), 1).id).toBe('c');
  expect(step(at('b', 1), rowsOf('acd'), -1).id).toBe('a');
});

test('waits for a row that is not loaded', () => {
  const waiting = step(at('a', 0), rowsOf('xyz', 500), 1);
  expect(settle(waiting, rowsOf('xyz', 500)).id).toBe('a');
  expect(settle(waiting, rowsOf('abc', 0, 503)).id).toBe('b');
});

test('advances to what the reviewer can decide, then back, and else stays', () => {
  expect(advance(at('a', 0), rowsOf('aBc'), 'a').id).toBe('c');
  expect(advance(at('c', 2), rowsOf('aBc'), 'c').id).toBe('a');
  expect(advance(at('c', 2), rowsOf('ABc'), 'c').id).toBe('c');
  expect(advance(at('b', 1), rowsOf('abc'), 'a').id).toBe('b');
});

test('advances past the loaded rows once more have come', () => {
  const waiting = advance(at('b', 1), rowsOf('ab', 0, 9), 'b');
  expect(settle(waiting, rowsOf('a', 0, 8)).id).toBe('b');
  expect(settle(waiting, rowsOf('acd', 0, 8)).id).toBe('c');
});

test('no change to the list moves an open request', async () => {
  const lists = fc.array(fc.shuffledSubarray('abcdefgh'.split('')));
  const staysPut = fc.property(lists, (changes) => {
    const cursor = changes.reduce((current, ids) => settle(current, rowsOf(ids.join(''))), at('c', 2));
    expect(cursor.id).toBe('c');
  });
  await fc.assert(staysPut, { seed: 4 });
});
