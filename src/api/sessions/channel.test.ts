import { EventEmitter, on, once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { parseJson } from '#core/json/parse.ts';
import { useDesk } from '#sdk/testing/use-desk.ts';

const { server, desk } = useDesk();
const input_schema = { type: 'object', properties: { amount: { type: 'number', maximum: 100 } } };
const address = () => `${server.url.replace('http', 'ws')}/v1/sessions/${desk.agent}/ws`;

async function connect(who = 'reviewer') {
  const socket = new WebSocket(address(), {
    headers: { Authorization: `Bearer ${server.keys[who] ?? who}` },
  });
  const messages = on(socket as EventEmitter, 'message');
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  const next = async () => parseJson(String((await messages.next()).value[0])) as any;
  const say = (message) => (
    socket.send(typeof message === 'string' ? message : JSON.stringify(message)),
    next()
  );
  const resume = (tool_call_id, decision, more = {}) =>
    say({ type: 'HitlResume', tool_call_id, decision, ...more });
  return { socket, next, say, resume };
}

async function pause(...ids: string[]) {
  await desk.client.tools.put('pay', { input_schema, hitl_requirement: 'default_on', display_name: 'Pay' });
  const { id } = await desk.client.runs.start({ agent_id: desk.agent, session_id: desk.agent });
  const calls = ids.map((tool_call_id) => ({
    tool_call_id,
    tool: 'pay',
    args: { amount: JSON.rawJSON('1.10') },
  }));
  return desk.client.runs.submit(id, { calls });
}

const APPROVE = { action: 'approve' };
const error = (code: string) => ({ type: 'Error', code });

test('a pause is shown, again on reconnect, and its edit is what the agent claims', async () => {
  const first = await connect();
  const run = await pause('a');
  const required = await first.next();
  expect(required).toMatchObject({
    type: 'HitlRequired',
    tool_call_id: 'a',
    tool: 'pay',
    display_name: 'Pay',
    args: { amount: { rawJSON: '1.10' } },
    schema: input_schema,
    confirmation_prompt: 'Confirm action?',
    source: 'tool_default',
    allow_session_approval: true,
  });
  const second = await connect();
  expect(await second.next()).toEqual(required);

  const edited_args = { amount: JSON.rawJSON('2.50') };
  const resolved = await second.resume('a', { action: 'edit', edited_args });
  expect(resolved).toMatchObject({ type: 'HitlResolved', tool_call_id: 'a', status: 'approved' });
  expect(await first.next()).toEqual(resolved);
  expect(JSON.stringify((await desk.client.runs.claim(run.id, 'a')).args)).toBe('{"amount":2.50}');
});

test('each wrong message gets its own error, and decides nothing', async () => {
  const chat = await connect();
  expect(await chat.resume('a', APPROVE)).toMatchObject({
    ...error('hitl_no_pending_pause'),
    tool_call_id: 'a',
  });
  await pause('a', 'b');
  await Promise.all([chat.next(), chat.next()]);
  expect(await chat.resume('z', APPROVE)).toMatchObject(error('hitl_tool_call_mismatch'));
  expect(await chat.say({ type: 'UserMessage', text: 'Hello' })).toMatchObject(error('hitl_session_busy'));
  expect(await chat.say('{')).toMatchObject(error('INVALID_REQUEST'));
  expect(await chat.resume('a', { action: 'approve', scoop: 'session' })).toMatchObject(
    error('INVALID_REQUEST'),
  );
  for (const role of ['viewer', 'agent']) {
    const other = await connect(role);
    await Promise.all([other.next(), other.next()]);
    expect(await other.resume('a', { action: 'edit', edited_args: { amount: 500 } })).toMatchObject(
      error('FORBIDDEN'),
    );
  }
  expect(await desk.pending(2)).toHaveLength(2);

  await chat.resume('a', APPROVE);
  expect(await chat.resume('a', { action: 'reject' })).toMatchObject(error('hitl_resume_in_progress'));
});

test('an edit that breaks the schema declines the call, with the reason', async () => {
  const run = await pause('a');
  const chat = await connect();
  await chat.next();
  expect(await chat.resume('a', { action: 'edit', edited_args: { amount: 500 } })).toMatchObject({
    status: 'rejected',
  });
  expect((await desk.client.runs.get(run.id)).calls[0].feedback).toMatch(/automatically.*\/amount/);
});

test("another's edit is shown before it can be approved, and a cancelled run ends the pause", async () => {
  await desk.policy({ required_approvals: 2 });
  await pause('a');
  const chat = await connect('admin');
  expect(await chat.next()).toMatchObject({ allow_session_approval: false });
  await desk.decide({ action: 'edit', edited_args: { amount: 9 } });
  expect(await chat.next()).toMatchObject({ type: 'HitlRequired', revision: 2, edited_args: { amount: 9 } });
  expect(await chat.resume('a', APPROVE)).toMatchObject(error('STALE_REVISION'));
  expect(await chat.resume('a', { ...APPROVE, revision: 2 })).toMatchObject({ status: 'approved' });

  const run = await pause('b');
  expect(await chat.next()).toMatchObject({ tool_call_id: 'b' });
  await desk.client.runs.cancel(run.id);
  expect(await chat.next()).toMatchObject({ type: 'HitlResolved', status: 'cancelled' });
});

test('a repeated answer does not decide a later call of the same id', async () => {
  const chat = await connect();
  await pause('a');
  await chat.next();
  await chat.resume('a', APPROVE);
  await pause('a');
  const { approval_id } = await chat.next();
  expect(await chat.resume('a', APPROVE)).toMatchObject(error('hitl_tool_call_mismatch'));
  expect(await chat.resume('a', APPROVE, { approval_id })).toMatchObject({ status: 'approved' });
});

test('it needs a key, shows no other tenant, and closes when the key is revoked', async () => {
  await expect(connect('wrong')).rejects.toThrow('401');
  expect((await server.send('admin', 'GET', `/v1/sessions/${desk.agent}/ws`)).code).toBe('INVALID_REQUEST');

  await pause('a');
  const stranger = await connect((await server.createKeys('other')).admin);
  expect(await stranger.resume('a', APPROVE)).toMatchObject(error('hitl_no_pending_pause'));

  const { id, key } = await server.must('admin', 'POST', '/v1/keys', { name: 'Chat', role: 'reviewer' });
  const chat = await connect(key);
  await chat.next();
  const closed = once(chat.socket, 'close');
  await server.must('admin', 'DELETE', `/v1/keys/${id}`);
  void chat.resume('a', APPROVE);
  expect((await closed)[0]).toBe(1008);
  expect(await desk.pending()).toHaveLength(1);
});

test('a server that stops says so', async () => {
  const closed = once((await connect()).socket, 'close');
  expect(await server.node().kill()).toBe(0);
  expect((await closed)[0]).toBe(1001);
});
