import { expect, test } from 'vitest';
import { compare } from './comparison.ts';

const schema = {
  properties: { token: { 'x-hitl': 'hidden' }, to: { properties: { city: { title: 'City' } } } },
};
const requests = (...calls: object[]) => calls.map((args) => ({ requested_action: { schema, args } }) as any);
const pointers = (columns) => columns.map(({ pointer }) => pointer);

test('folds away only what is exactly the same, and leaves hidden values out', () => {
  const { constant, varying } = compare(
    requests(
      { to: { city: 'Oslo', zip: '1' }, token: 'a', price: 1.1, tags: ['x'], note: null },
      { to: { city: 'Oslo', zip: 1 }, token: 'b', price: JSON.rawJSON('1.10'), tags: ['x'] },
    ),
  );
  expect(pointers(constant)).toEqual(['/to/city', '/tags']);
  expect(pointers(varying)).toEqual(['/to/zip', '/price', '/note']);
});

test('compares the edited arguments, which are the ones that run', () => {
  const [first, second] = requests({ amount: 1 }, { amount: 1 });
  expect(compare([first, { ...second, edited_args: { amount: 9 } }]).varying[0].values).toEqual([1, 9]);
});
