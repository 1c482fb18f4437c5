import { expect, test } from 'vitest';
import { exactNumber } from '#core/json/value.ts';
import { nodeSchemaChecker } from './schema-checker.ts';

test('a pattern that backtracks for ever is stopped, and the check behind it gets a true verdict', async () => {
  const check = nodeSchemaChecker();
  const verdicts = await Promise.all([
    check({ properties: { v: { pattern: '^(a+)+$' } } }, { v: `${'a'.repeat(60)}!` }),
    check({ properties: { v: { maximum: 2 ** 53 } } }, { v: exactNumber('9007199254740993') }),
  ]);
  expect(verdicts).toEqual([
    { kind: 'unchecked', reason: expect.stringContaining('too long') },
    { kind: 'invalid', errors: [{ path: '/v', message: 'Must be at most 9007199254740992' }] },
  ]);
});
