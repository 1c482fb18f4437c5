import { parseJson } from '#core/json/parse.ts';
import type { JsonObject } from '#core/json/value.ts';
import type { Step } from './arguments/drive.ts';
import { object, text } from './arguments/examples.ts';
import { generatedCases } from './arguments/generated.ts';
import { test, type Case } from './arguments/truth.ts';
import { expect } from './support/test.ts';

const SEED = Number(process.env.SEED ?? 3);

test('the card tells the truth of generated schemas and values', async ({ expectTruth }) => {
  const cases = await generatedCases(SEED, Number(process.env.RUNS ?? 40));
  expect(cases.filter(({ steps }) => steps).length).toBeGreaterThan(cases.length / 2);
  await expectTruth(cases);
});

/** A tool with one parameter, `v`. Its value is JSON text, and `undefined` when it is not sent. */
function one(
  name: string,
  field: object,
  before: string | undefined,
  steps: Step[],
  after: string | undefined | RegExp,
  root: object = {},
): Case {
  const argsWith = (json?: string) => parseJson(`{"keep":1.50${json ? `,"v":${json}` : ''}}`) as JsonObject;
  const outcome = after instanceof RegExp ? after : argsWith(after);
  return { name, schema: object({ v: field, keep: {} }, root), args: argsWith(before), steps, outcome };
}

const fill = (typed: string, pointer = '/v'): Step[] => [['fill', pointer, typed]];
const append = (typed: string, pointer = '/v'): Step[] => [['append', pointer, typed]];
const pick = (json: string): Step[] => [['enter', '/v', json]];
const sendAs = (...kinds: string[]) => kinds.map((kind): Step => ['kind', '/v', kind]);
const besides = fill('2.50', '/keep').concat(fill('1.50', '/keep'));

const INTEGER = { type: 'integer' };
const NUMBER = { type: 'number' };
const NULLABLE = { anyOf: [text(), { type: 'null' }], default: null };
const LIST = { type: 'array', items: text(), minItems: 1, default: ['all'] };
const DRAFT_4 = { $schema: 'http://json-schema.org/draft-04/schema#' };

test('an edit keeps types, digits, line ends and offsets, and fills nothing in', async ({ expectTruth }) => {
  await expectTruth([
    one('past 2^53', INTEGER, '18446744073709551615', fill('18446744073709551614'), '18446744073709551614'),
    one('trailing zero', NUMBER, '1e2', fill(' 2.50 '), '2.50'),
    one('number in a union', { type: ['string', 'number'] }, '7', append('1'), '71'),
    one('digits in a union', { type: ['number', 'string'] }, '"7"', append('1'), '"71"'),
    one('CRLF', text(), String.raw`"a\r\nb"`, append('\nc'), String.raw`"a\r\nb\r\nc"`),
    one('mixed line ends', text(), String.raw`"a\rb\r\nc\n"`, append('d'), String.raw`"a\rb\r\nc\nd"`),
    one('unseen', text(), String.raw`"\u0000\u202e\ud800 "`, append('a'), String.raw`"\u0000\u202e\ud800 a"`),
    one('markup', text(), '"2*3*4 <i>a</i>"', append('_b_'), '"2*3*4 <i>a</i>_b_"'),
    one('offset', text({ format: 'time' }), '"08:00:00-03:30"', fill('09:00:00-03:30'), '"09:00:00-03:30"'),
    one('emptied', text(), '"a"', fill(''), '""'),
    one('nulled', NULLABLE, '"a"', sendAs('null'), 'null'),
    one('removed', NULLABLE, '"a"', sendAs(''), undefined),
    one('added as empty', text(), undefined, sendAs('string'), '""'),
    one('typed over null', NULLABLE, 'null', fill('null'), '"null"'),
    one('typed and cleared', text(), undefined, [...fill('a'), ...fill('')], undefined),
    one('switched and back', NULLABLE, '"a"', sendAs('null', '', 'string'), '"a"'),
    one('default', { type: 'boolean', default: true }, undefined, besides, undefined),
    one('false', { type: 'boolean', default: true }, undefined, pick('false'), 'false'),
    one('const', { const: 'YES' }, undefined, besides, undefined),
    one('unsent choice', { enum: ['a', 'b'], default: 'b' }, undefined, pick('"a"'), '"a"'),
    one('look-alike choices', { enum: [0, '0', null, 'null', 0] }, '0', pick('"0"'), '"0"'),
    one('unlisted choice', { allOf: [{ enum: ['a', 'b'] }] }, '"c"', pick('"b"'), '"b"'),
    one('unsent list', LIST, undefined, besides, undefined),
    one('item added', LIST, '["a"]', [['press', '/v', 'Add item'], ...fill('b', '/v/1')], '["a","b"]'),
    one('item removed', LIST, '["a","b","c"]', [['press', '/v/1', 'Remove']], '["a","c"]'),
    one('tuple', { items: [text(), INTEGER] }, '["1",1]', append('0', '/v/1'), '["1",10]'),
    one('odd keys', {}, '{"__proto__":1,"a.b/c":2}', fill('3', '/v/a.b~1c'), '{"__proto__":1,"a.b/c":3}'),
    one('nested default', object({ a: text(), b: { default: 1 } }), '{}', fill('x', '/v/a'), '{"a":"x"}'),
    {
      ...one(
        'hidden',
        object({ a: text(), id: { 'x-hitl': 'hidden' } }),
        '{"a":"x","id":1.0}',
        append('y', '/v/a'),
        '{"a":"xy","id":1.0}',
      ),
      hidden: ['/v/id'],
    },
  ]);
});

test('an edit that is unclear, invalid or cannot be checked is not sent', async ({ expectTruth }) => {
  await expectTruth([
    one('decimal comma', NUMBER, '1', fill('1,5'), /a point for decimals/),
    one('grouped digits', NUMBER, '1', fill('1 000'), /digits only/),
    one('grouping point', INTEGER, '1', fill('1.000'), /whole number/),
    one('no number', NUMBER, '1', fill(''), /Enter a number/),
    one('exact bound', { maximum: 2 ** 53 }, '1', fill('9007199254740993'), /at most 9007199254740992/),
    one('draft 4', { minimum: 0, exclusiveMinimum: true }, '1', fill('0'), /more than 0/, DRAFT_4),
    one('loose pattern', text({ pattern: String.raw`^a\_$` }), '"a_"', append('b'), /match the pattern/),
    one('one $id, wide', { maximum: 100 }, '1', fill('50'), '50', { $id: 'urn:example:tool' }),
    one('one $id, narrow', { maximum: 10 }, '1', fill('50'), /at most 10\b/, { $id: 'urn:example:tool' }),
    one('dangling $ref', { $ref: '#/nowhere' }, '1', fill('2'), /cannot be checked.*nowhere/),
    one('unknown type', { type: 'float' }, '1', fill('2'), /cannot be checked.*float/),
    one('cyclic $ref', { $ref: '#/properties/v' }, '1', fill('2'), /refers to itself/),
    one('endless pattern', text({ pattern: '^(a+)+$' }), '"a"', fill(`${'a'.repeat(64)}!`), /too long/),
    one('huge enum', { enum: Array.from({ length: 30_000 }, (_, at) => at) }, '1', fill('-1'), /one of 0, 1/),
  ]);
});
