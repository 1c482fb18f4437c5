import { once } from 'node:events';
import { setupServer } from 'msw/node';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { guard } from '#sdk/sdk.ts';
import { mockCountersign } from './msw.ts';

const countersign = await mockCountersign({ url: 'https://example.test/approvals/' });
const server = setupServer(...countersign.handlers);
server.listen({ onUnhandledFrame: 'error' });
beforeEach(() => countersign.reset());
afterAll(() => (server.close(), countersign.close()));

const pay = (onPause?) =>
  guard((args) => args, { name: 'pay', agent: 'bot', client: countersign.client('agent'), onPause });
const open = (persona: string) =>
  new WebSocket(`wss://example.test/approvals/v1/sessions/s1/ws?persona=${persona}`);

test('the SDK and fetch meet the real rules, with a clock that the test moves', async () => {
  const { approvals } = countersign.client('reviewer');
  const edit = (pause) =>
    approvals.decide(pause.approvals[0].id, { action: 'edit', edited_args: { amount: 2 } });
  expect(await pay(edit)({ amount: 1 })).toEqual({ amount: 2 });
  await expect(pay(() => countersign.advance(24 * 60))({})).rejects.toMatchObject({ reason: 'expired' });

  const total = async () => (await (await fetch(`${countersign.url}/v1/approvals`)).json()).total;
  expect(await total()).toBe(2);
  await countersign.reset();
  expect(await total()).toBe(0);
  await expect(countersign.client('agent').approvals.list()).rejects.toMatchObject({ code: 'FORBIDDEN' });
});

test('the session WebSocket decides, and refuses a stranger', async () => {
  const socket = open('reviewer');
  const required = once(socket, 'message');
  const paid = pay()({ amount: 1 }, { session: 's1' });
  const { tool_call_id } = JSON.parse((await required)[0].data);
  socket.send(JSON.stringify({ type: 'HitlResume', tool_call_id, decision: { action: 'approve' } }));
  expect(await paid).toEqual({ amount: 1 });
  socket.close();

  expect((await once(open('nobody'), 'close'))[0]).toMatchObject({ code: 4401 });
});
