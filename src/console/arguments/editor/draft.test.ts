import { expect, test } from 'vitest';
import { rebase, setJson, setKind, setTyped, setValue, startDraft, toggleJson } from './draft.ts';

test('half-typed text follows its item when an earlier one is removed', () => {
  const typing = setTyped(startDraft({ ids: [1, 2] }), ['ids', 1], '2,', { problem: 'No' });
  expect(setValue(typing, ['ids', 0], undefined)).toMatchObject({
    args: { ids: [2] },
    typed: [{ path: ['ids', 0], text: '2,' }],
  });
  expect(setValue(typing, ['ids', 1], undefined).typed).toEqual([]);
});

test('a value comes back after its type was switched away', () => {
  const nulled = setKind(startDraft({ v: 'keep' }), ['v'], 'null');
  expect(nulled.args).toEqual({ v: null });
  expect(setKind(setKind(nulled, ['v'], undefined), ['v'], 'string').args).toEqual({ v: 'keep' });
});

test('a key named __proto__ is an ordinary key', () => {
  expect(JSON.stringify(setValue(startDraft({}), ['__proto__'], { a: 1 }).args)).toBe(
    '{"__proto__":{"a":1}}',
  );
});

test('a draft does not undo what someone else has edited meanwhile', () => {
  const mine = setValue(startDraft({ a: 1, b: 1, c: 1 }), ['a'], 2);
  expect(rebase(mine, { a: 1, b: 3 }).args).toEqual({ a: 2, b: 3 });
});

test('broken JSON is not lost by leaving its editor', () => {
  expect(toggleJson(setJson(toggleJson(startDraft({})), '{"a"')).json.text).toBe('{"a"');
});
