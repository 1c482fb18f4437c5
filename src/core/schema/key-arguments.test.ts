import { expect, test } from 'vitest';
import { keyArguments } from './key-arguments.ts';
import { visibleLeaves } from './visible-leaves.ts';

const schema = {
  properties: {
    urgent: {},
    token: { 'x-hitl': 'hidden' },
    trace: { 'x-hitl': 'advanced' },
    to: { title: 'To' },
    mail: { properties: { key: { 'x-hitl': 'hidden' } } },
  },
};
const args = {
  mail: { key: 'k', subject: 'Hi\n\u202Eyou' },
  to: ['a'],
  trace: 't',
  token: 's',
  urgent: true,
};

test('a row gets the telling values, on one line and never a hidden one', () => {
  expect(keyArguments(schema, args, 2)).toEqual([
    { label: 'To', text: 'a' },
    { label: 'subject', text: 'Hi↵‹U+202E›you' },
  ]);
  expect(keyArguments(null, { body: 'x'.repeat(1e6) }, 2)[0].text).toBe(`${'x'.repeat(80)}…`);
});

test('the visible leaves come in the order of the schema', () => {
  const paths = [...visibleLeaves(schema, args)].map(([path]) => path.join('.'));
  expect(paths).toEqual(['urgent', 'trace', 'to.0', 'mail.subject']);
});
