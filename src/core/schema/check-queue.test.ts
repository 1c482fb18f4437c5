import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { queueChecks } from './check-queue.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Workers that take `startMs` to start, and hang for good on a schema that has `hang`. */
function checker(startMs: number) {
  const start = vi.fn((onReply) => {
    let hung = false;
    const started = new Promise((resolve) => setTimeout(resolve, startMs)).then(() => onReply('ready'));
    return {
      send: ([schema]) =>
        started.then(() => (hung ||= schema.includes('hang')) || onReply({ kind: 'valid' })),
      stop: () => (hung = true),
    };
  });
  const check = queueChecks(start);
  const kinds = async (schemas) => {
    const verdicts = Promise.all(schemas.map((schema) => check(schema, {})));
    await vi.runAllTimersAsync();
    return (await verdicts).map(({ kind }) => kind);
  };
  return { start, kinds };
}

test('a slow start is not blamed on the schema, and one that never ends is reported', async () => {
  expect(await checker(10_000).kinds([{}])).toEqual(['valid']);
  expect(await checker(1e6).kinds([{}])).toEqual(['unchecked']);
});

test('one hostile schema costs one deadline, however many calls use it', async () => {
  const { start, kinds } = checker(10);
  expect(await kinds([...Array(200).fill({ hang: 1 }), {}])).toEqual([
    ...Array(200).fill('unchecked'),
    'valid',
  ]);
  expect(await kinds([{ hang: 1 }])).toEqual(['unchecked']);
  expect(start).toHaveBeenCalledTimes(2);
});

test('many hostile schemas cost a few deadlines, and a known schema goes ahead of them', async () => {
  const { start, kinds } = checker(10);
  await kinds([{}]);
  expect((await kinds([...Array.from({ length: 200 }, (_, hang) => ({ hang })), {}])).at(-1)).toBe('valid');
  expect(start).toHaveBeenCalledTimes(4);
});
