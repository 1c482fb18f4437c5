import { parseJson } from '#core/json/parse.ts';
import type { JsonObject } from '#core/json/value.ts';
import { compileSchema } from '#core/schema/compile.ts';
import { protectEdit } from '#core/schema/protected.ts';
import { nodeSchemaChecker } from '#server/schema-checker.ts';
import { timeMedian, type Report } from '../report.ts';

const ROW = {
  type: 'object',
  required: ['sku', 'price'],
  properties: {
    id: { type: 'integer', 'x-hitl': 'hidden' },
    sku: { type: 'string', pattern: '^[A-Z]-\\d+$' },
    price: { type: 'number', minimum: 0, multipleOf: 0.01 },
  },
};
const SCHEMA = { type: 'object', properties: { rows: { type: 'array', items: ROW } } };
const BATCH = 1000;

function order(rows: number, price = 19.99): JsonObject {
  return { rows: Array.from({ length: rows }, (_, id) => ({ id, sku: `A-${id}`, price })) };
}

export async function timeChecker(report: Report): Promise<void> {
  const check = nodeSchemaChecker();
  const inThread = compileSchema(SCHEMA);
  const batch = Array.from({ length: BATCH }, () => order(3));
  await check(SCHEMA, order(1));
  report({
    name: '1,000 checks in the worker, against parsing and checking in the same thread',
    measured: await timeMedian(9, () => Promise.all(batch.map((args) => check(SCHEMA, args)))),
    baseline: await timeMedian(9, async () =>
      batch.map((args) => inThread(parseJson(JSON.stringify(args)) as JsonObject)),
    ),
    unit: 'ms',
  });

  const timeEdit = (rows: number) => {
    const [current, edited] = [order(rows), order(rows, 18.99)];
    return timeMedian(9, () => check(SCHEMA, protectEdit(SCHEMA, current, edited).args));
  };
  report({
    name: 'Checking an edit of 20,000 items, against 2,000',
    measured: await timeEdit(20_000),
    baseline: await timeEdit(2000),
    unit: 'ms',
    target: { atMost: 15 },
  });

  const timeHostile = (calls: number) => {
    const schema = { title: `${calls} calls`, properties: { v: { pattern: '^(a+)+$' } } };
    return timeMedian(1, async () => {
      for (let call = 0; call < calls; call++) await check(schema, { v: `${'a'.repeat(60 + call)}!` });
    });
  };
  report({
    name: '200 calls on a pattern that never ends, against one',
    measured: await timeHostile(200),
    baseline: await timeHostile(1),
    unit: 'ms',
    target: { atMost: 1.5 },
  });
}
