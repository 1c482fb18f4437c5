import { parseJson } from '#core/json/parse.ts';
import type { JsonObject } from '#core/json/value.ts';
import { hasCorpus, readCorpus } from '#core/schema/testing/corpus.ts';
import type { Step } from './arguments/drive.ts';
import { oneEdit } from './arguments/one-edit.ts';
import { test, type Case } from './arguments/truth.ts';
import { expect } from './support/test.ts';

const PARTS = 2;

test.skip(!hasCorpus, 'The corpus of real tool schemas is not on this machine');

for (let part = 0; part < PARTS; part++) {
  test(`the card tells the truth of real tools, part ${part + 1} of ${PARTS}`, async ({ expectTruth }) => {
    const cases = readCorpus('tools')
      .filter((_, at) => at % PARTS === part)
      .flatMap(({ source, name, inputSchema: schema, samples }, turn) =>
        samples.map((args, at) => ({
          name: `${source} ${name} ${at}`,
          schema,
          args,
          ...oneEdit(schema, args, turn + at),
        })),
      );
    const unedited = cases.filter(
      ({ schema, steps }) => !steps && Object.keys(schema.properties ?? {}).length,
    );
    expect(unedited).toEqual([]);
    await expectTruth(cases);
  });
}

/** What each case's own edit must give. */
const OUTCOMES = {
  'bug-anyof-null-loses-input': '{"category":"books2"}',
  'bug-anyof-default-overwrites': '{"cfg":{"mode":"slower"}}',
  'bug-dotted-key-dropped': '{"labels":{"app.name":"web2"}}',
  'bug-datetime-to-utc': '{"at":"2026-03-04T10:00:00+05:30"}',
  'bug-empty-string-unsendable': '{"body":""}',
  'bug-array-item-default-returns': '{"to":[""]}',
  'type-union': '{"v":50}',
  'big-integer-typed': '{"id":9007199254740993}',
  'decimal-typed': '{"a":1.10}',
  'empty-null-absent': '{"a":"","b":null,"note":"x"}',
  'newline-lost-on-edit': String.raw`{"cmd":"one\r\ntwo\nthree!"}`,
  'crlf-textarea': String.raw`{"cmd":"one\r\ntwo!"}`,
  'proto-key': '{"m":{"__proto__":"x","k":"v2"}}',
  'mixed-enum-pick': '{"v":"1"}',
  'branch-switch-loses-data': '{"v":"keep"}',
};

const REFUSED: Record<string, Pick<Case, 'steps' | 'outcome'>> = {
  'shared-id-b': { steps: [['fill', '/note', 'x']], outcome: /at most 10/ },
  'dangling-ref': {
    steps: [['append', '/note', 'x']],
    outcome: /cannot be checked.*#\/components.*not in it/,
  },
  'bfcl-dict-type': { steps: [['fill', '/x', '2.5']], outcome: /cannot be checked.*dict/ },
};

/** The cases name the widgets of a stock form: a date picker, a numbered option, a branch selector. */
function stepsOf([verb, field, text]: string[]): Step[] {
  const pointer = `/${field.replace('__anyof_select', '')}`;
  const steps: Record<string, Step[]> = {
    type: [['append', pointer, text]],
    fill: [['fill', pointer, text]],
    key: [['fill', pointer, '2026-03-04T10:00:00+05:30']],
    select: [['enter', pointer, '"1"']],
    branch: [
      ['kind', pointer, 'null'],
      ['kind', pointer, 'string'],
    ],
  };
  return steps[verb];
}

test('the card tells the truth of cases that break other forms', async ({ api, expectTruth }) => {
  const hard = readCorpus('hard-cases');
  const twice = hard.find(({ id }) => id === 'duplicate-keys');
  const cases = hard
    .filter((one) => one !== twice)
    .map(({ id, inputSchema: schema, args_json, then }): Case => {
      const args = parseJson(args_json) as JsonObject;
      const edit = then
        ? { steps: stepsOf(then), outcome: parseJson(OUTCOMES[id]) as JsonObject }
        : (REFUSED[id] ?? oneEdit(schema, args, 0, id === 'hidden-default-injected' ? ['/force'] : []));
      return { name: id, schema, args, ...edit };
    });
  expect(cases.filter(({ steps }) => !steps)).toEqual([]);
  await expectTruth(cases);

  const { id } = await api.must('agent', 'POST', '/v1/runs', { agent_id: 'bot' });
  const turn = `{"calls":[{"tool_call_id":"c","tool":"pay","args":${twice.args_json}}]}`;
  expect((await api.send('agent', 'POST', `/v1/runs/${id}/calls`, turn)).status).toBe(400);
});
