import { expect, test } from 'vitest';
import { readUpTo } from './read-up-to.ts';

async function* chunks(count: number) {
  for (let at = 0; at < count; at++) yield Buffer.from('ab');
}

test('input at the limit is read whole, and endless input only until it is past it', async () => {
  expect(await (await readUpTo(chunks(2), 4)).text()).toBe('abab');
  expect((await readUpTo(chunks(Infinity), 4)).size).toBe(6);
});
