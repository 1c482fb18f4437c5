import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { onEveryStore } from '../testing/world.ts';

const WORDS = ['ord', 'order', 'usd', 'us', 'refunded', 'north', 'n1', 'n12', 'n2'];
const TOOLS = ['refund', 'order.ship'];

const values = fc.subarray(WORDS).map((words) => ['always', ...words].join(' '));
const call = fc.record({ tool: fc.constantFrom(...TOOLS), args: fc.record({ text: values }) });
const prefix = fc
  .tuple(
    fc.constantFrom(...WORDS, 'always', 'refund', 'ship', 'bot', 'edited', 'absent'),
    fc.integer({ min: 1, max: 8 }),
  )
  .map(([word, length]) => word.slice(0, length));
const search = fc.record({
  words: fc.array(prefix, { minLength: 1, maxLength: 3 }),
  filter: fc.constantFrom('', 'status=pending', 'status=decided', 'view=mine', 'tool=refund'),
});

onEveryStore((api) => {
  // The planner takes other ways for few matches and for many.
  test.each([8, 200])('a search finds and counts what a plain scan does, in turns of %i', async (size) => {
    const stored = [];
    const turns = await fc.sample(fc.array(call, { minLength: size, maxLength: size }), {
      seed: 1,
      numRuns: 8,
    });
    for (const [turn, calls] of turns.entries()) {
      const { ids } = await api.pause(calls);
      const pending = turn % 4 !== 0;
      stored.push(
        ...calls.map(({ tool, args }, at) => ({
          id: ids[at],
          tool,
          pending,
          text: `${tool} bot ${args.text}`,
        })),
      );
      if (pending) continue;
      await api.decide('admin', ids[1], { action: 'edit', edited_args: { text: 'edited' } });
      stored.at(1 - size).text += ' edited';
      await api.must('admin', 'POST', '/v1/approvals/bulk-decision', { ids, action: 'approve' });
    }

    for (const { words, filter } of await fc.sample(search, { seed: 1, numRuns: 80 })) {
      const expected = stored
        .filter(({ text }) => words.every((word) => text.split(/[ .]/).some((own) => own.startsWith(word))))
        .filter(({ tool, pending }) =>
          filter === 'tool=refund' ? tool === 'refund' : !filter || pending === (filter !== 'status=decided'),
        );
      const query = `${filter}&sort=oldest&limit=20&q=${words.join('+')}`;
      const { items, total } = await api.get(`/v1/approvals?${query}`);
      expect({ query, total, ids: items.map(({ id }) => id) }).toEqual({
        query,
        total: expected.length,
        ids: expected.slice(0, 20).map(({ id }) => id),
      });
    }
  });
});
