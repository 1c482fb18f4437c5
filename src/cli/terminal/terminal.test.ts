import { PassThrough } from 'node:stream';
import { describe, expect, test, vi } from 'vitest';
import { parseJson } from '#core/json/parse.ts';
import { createGate } from '#sdk/adapters/ai-sdk.ts';
import { guard } from '#sdk/sdk.ts';
import { countersign } from '#sdk/testing/cli.ts';
import { useDesk } from '#sdk/testing/use-desk.ts';
import { assign } from './assign.ts';
import { TerminalClient } from './terminal.ts';

const HOSTILE = 'a\u001B[2J\u009B\r\u202Eb\n  amount  1';
// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\u001B\u009B\r\u202E]/;
const input_schema = {
  type: 'object',
  properties: { amount: { type: 'number', maximum: 100 }, token: { 'x-hitl': 'hidden' } },
};

test.each([
  ['n=1.10', '{"n":1.10,"s":"x","list":[{"a":1}]}'],
  [' s = 5 ', '{"n":1,"s":"5","list":[{"a":1}]}'],
  ['s="a\\n"', '{"n":1,"s":"a\\n","list":[{"a":1}]}'],
  ['list/0/a=true', '{"n":1,"s":"x","list":[{"a":true}]}'],
  ['list/0=', '{"n":1,"s":"x","list":[]}'],
  ['s=', '{"n":1,"list":[{"a":1}]}'],
  ['__proto__/a=b=c', '{"n":1,"s":"x","list":[{"a":1}],"__proto__":{"a":"b=c"}}'],
  ['n=five', /not a JSON value/],
  ['list/7=1', /no place/],
  ['nope=', /no nope to remove/],
  ['n', /name=value/],
])('the change %j', (change, outcome) => {
  const changed = () => JSON.stringify(assign({ n: 1, s: 'x', list: [{ a: 1 }] }, change));
  if (typeof outcome === 'string') expect(changed()).toBe(outcome);
  else expect(changed).toThrow(outcome);
});

describe('with a server', () => {
  const { server, desk } = useDesk();
  const run = (args: string[], input = '') =>
    countersign(args, { ...desk.env, COUNTERSIGN_API_KEY: server.keys.reviewer }, input);

  async function pause(...calls: object[]) {
    await desk.client.tools.put('pay', { input_schema, hitl_requirement: 'default_on' });
    const { id } = await desk.client.runs.start({ agent_id: desk.agent });
    const turn = calls.map((args, at) => ({
      tool_call_id: `c${at}`,
      tool: 'pay',
      args,
      reasoning_summary: HOSTILE,
    }));
    return (await desk.client.runs.submit(id, { calls: turn })).calls.map((call) => call.approval_id);
  }

  test('list and show print control characters and obey none', async () => {
    const args = { amount: JSON.rawJSON('1.10'), note: HOSTILE, [HOSTILE]: 1, token: 'secret' };
    const [id] = await pause(args);
    const [list, show, json] = await Promise.all([
      run(['approvals', 'list', '--agent', desk.agent]),
      run(['approvals', 'show', id]),
      run(['approvals', 'show', id, '--json']),
    ]);
    for (const { stdout } of [list, show, json]) expect(stdout).not.toMatch(CONTROLS);
    expect(list.stdout).toMatch(new RegExp(`${id} .* pay .*1\\.10`));
    expect(show.stdout).toMatch(/│ a‹ESC›\[2J‹U\+009B›‹CR›‹U\+202E›b\n {4}│ {3}amount {2}1\n/);
    expect(show.stdout).toContain('1 that the tool hides');
    expect(show.stdout).not.toContain('secret');
    expect(JSON.stringify(parseJson(json.stdout).requested_action.args)).toBe(JSON.stringify(args));
  });

  test('approve, reject and respond decide, and a refusal is an exit code', async () => {
    const [a, b, c, d] = await pause(...[1, 2, 3, 4].map((amount) => ({ amount })));
    const invalid = await run(['approvals', 'approve', a, '--set', 'amount=500', '--json']);
    expect([invalid.code, JSON.parse(invalid.stdout).code]).toEqual([1, 'INVALID_ARGS']);

    expect((await run(['approvals', 'approve', a, '--set', 'amount=50'])).stdout).toBe(`${a}  approved\n`);
    expect((await run(['approvals', 'respond', b, '-m', 'Ask first'])).code).toBe(0);
    const bulk = await run(['approvals', 'reject', a, c, d]);
    expect([bulk.code, bulk.stdout]).toEqual([
      1,
      expect.stringMatching(/already approved.*\n.*rejected\n.*rejected\n/),
    ]);
    expect(await desk.all()).toMatchObject([
      { edited_args: { amount: 50 } },
      { status: 'responded', decisions: [{ feedback: 'Ask first' }] },
      { status: 'rejected' },
      { status: 'rejected' },
    ]);
  });

  test('review walks the queue, and the end of its input decides nothing', async () => {
    await pause(...[1, 2, 3, 4, 5].map((amount) => ({ amount })));
    const typed = ['', 'A', 'n', 'e', 'amount=500', '', 'y', 'e', 'amount=30', '', 'y', 'd', 'Too late'];
    const { code, stdout } = await run(['review', '--agent', desk.agent], `${typed.join('\r\n')}\r\n`);
    expect([code, stdout]).toEqual([0, expect.stringContaining('The edit is not valid')]);
    expect(stdout).not.toMatch(CONTROLS);
    expect(await desk.all()).toMatchObject([
      { status: 'approved' },
      { status: 'pending' },
      { status: 'approved', edited_args: { amount: 30 } },
      { status: 'rejected', decisions: [{ feedback: 'Too late' }] },
      { status: 'pending' },
    ]);
  });

  test('review --watch waits for the next request', async () => {
    const review = countersign(['review', '--watch', '--agent', desk.agent], {
      ...desk.env,
      COUNTERSIGN_API_KEY: server.keys.reviewer,
    });
    await expect.poll(() => review.output.stdout, { timeout: 30_000 }).toContain('Watching');
    await pause({ amount: 1 }, { amount: 2 });
    review.child.stdin.write('a\nq\n');
    await review;
    expect(await desk.all()).toMatchObject([{ status: 'approved' }, { status: 'pending' }]);
  });

  test("review shows another's edit before it takes an approval", async () => {
    await desk.policy({ required_approvals: 2 });
    const [id] = await pause({ amount: 1 });
    const review = countersign(['review', '--agent', desk.agent], {
      ...desk.env,
      COUNTERSIGN_API_KEY: server.keys.admin,
    });
    await expect.poll(() => review.output.stdout, { timeout: 30_000 }).toContain('> ');
    await desk.reviewer.approvals.decide(id, { action: 'edit', edited_args: { amount: 99 } });
    review.child.stdin.write('a\nq\n');
    expect((await review).stdout).toMatch(/edited the arguments.*amount +99\n +↳ was +1/s);
    expect(await desk.all()).toMatchObject([{ status: 'pending' }]);
  });
});

describe('with no server', () => {
  function atTerminal(isTTY = false) {
    const [input, output] = [Object.assign(new PassThrough(), { isTTY }), new PassThrough()];
    let shown = '';
    output.on('data', (chunk) => (shown += chunk));
    const client = new TerminalClient({ input, output });
    const work = vi.fn((args) => args);
    const pay = guard(work, { name: 'pay', agent: 'bot', client, input_schema });
    return {
      input,
      client,
      work,
      pay,
      shows: (text) => expect.poll(() => shown, { timeout: 30_000 }).toContain(text),
    };
  }

  test('the same rules hold: schemas, session approvals, and no answer is a no', async () => {
    const { input, pay, work, shows } = atTerminal();
    input.end(['e', 'amount=500', '', 'y', 'e', 'amount=5', '', 'y', 's', ''].join('\n'));
    expect(await pay({ amount: 1 })).toEqual({ amount: 5 });
    await shows('The edit is not valid');
    await pay({ amount: 2 }, { session: 'one' });
    await pay({ amount: 3 }, { session: 'one' });
    await expect(pay({ amount: 4 })).rejects.toThrow('Nobody answered');
    expect(work).toHaveBeenCalledTimes(3);
  });

  test('what was typed ahead approves nothing, and a withdrawn call takes its question away', async () => {
    const { input, pay, work, shows } = atTerminal(true);
    input.write('a\n');
    const stop = new AbortController();
    const paid = pay({ amount: 1 }, { signal: stop.signal });
    await shows('> ');
    stop.abort(new Error('Enough'));
    await expect(paid).rejects.toThrow('Enough');
    await shows('no longer waiting');
    expect(work).not.toHaveBeenCalled();
  });

  test('it fails at set-up without a terminal, or for an agent that suspends', () => {
    expect(() => new TerminalClient()).toThrow('no terminal');
    expect(() => createGate({ agent: 'bot', client: atTerminal().client, suspend: true })).toThrow(
      'needs a Countersign server',
    );
  });
});
