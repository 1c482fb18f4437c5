import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { Countersign, CountersignError, verifyWebhook } from '../sdk.ts';
import { useDesk } from '../testing/use-desk.ts';

const { desk } = useDesk();

async function pause(count = 1) {
  const { id } = await desk.client.runs.start({ agent_id: desk.agent });
  const calls = Array.from({ length: count }, (_, at) => ({
    tool_call_id: `a/b ${at}`,
    tool: 'pay',
    args: { n: 1 },
  }));
  return (await desk.client.runs.submit(id, { calls })).calls.map((call) => call.approval_id);
}

const edit = (n: number) => ({ action: 'edit', edited_args: { n } });

test.each([
  [{ action: 'approve' }, { action: 'approve' }, true],
  [edit(2), edit(2), true],
  [{ action: 'reject', feedback: 'a' }, { action: 'reject' }, true],
  [{ action: 'approve' }, { action: 'reject' }, false],
  [{ action: 'reject' }, { action: 'approve' }, false],
  [edit(2), edit(3), false],
  [edit(2), { action: 'approve' }, false],
  [{ action: 'approve' }, edit(2), false],
  [{ action: 'respond', feedback: 'a' }, { action: 'respond', feedback: 'b' }, false],
])('after %j, %j counts as done: %s', async (first, second, done) => {
  const [id] = await pause();
  await desk.reviewer.approvals.decide(id, first);
  const outcome = await desk.reviewer.approvals.decide(id, second).catch((error) => error);
  expect(outcome).toMatchObject(done ? { id } : { code: 'ALREADY_DECIDED' });
  expect(outcome instanceof CountersignError).toBe(!done);
});

test('a bulk decision counts each id the same way, and `all` reads every page', async () => {
  const ids = await pause(3);
  const { approvals } = desk.reviewer;
  await approvals.decide(ids[0], { action: 'approve' });
  await approvals.decide(ids[1], { action: 'reject' });
  const { results } = await approvals.bulkDecide({ ids, action: 'approve' });
  expect(results.map(({ ok }) => ok)).toEqual([true, false, true]);

  const all = await Array.fromAsync(approvals.all({ agent_id: desk.agent, sort: 'oldest', limit: 2 }));
  expect(all.map(({ id }) => id)).toEqual(ids);
  expect(await desk.client.runs.claim(all[0].run_id, 'a/b 0')).toMatchObject({ args: { n: 1 } });
});

test.each([
  [{ url: '', apiKey: 'k' }, 'COUNTERSIGN_URL'],
  [{ url: 'localhost:4100', apiKey: 'k' }, 'http://'],
  [{ url: 'http://localhost', apiKey: ' ' }, 'COUNTERSIGN_API_KEY'],
])('%j fails at set-up', (options, cause) => {
  expect(() => new Countersign(options)).toThrow(cause);
});

test('a webhook is trusted only as it was signed, and lately', () => {
  const secret = `whsec_${btoa('a secret of enough length')}`;
  const body = '{"type":"approval.requested","timestamp":"","data":{"tool":"pay"}}';
  const signed = (at: Date) => ({
    'webhook-id': 'msg_1',
    'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign('msg_1', at, body),
  });
  expect(verifyWebhook(Buffer.from(body), new Headers(signed(new Date())), secret).data).toEqual({
    tool: 'pay',
  });
  expect(() => verifyWebhook(body.replace('pay', 'pax'), signed(new Date()), secret)).toThrow(
    'cannot be trusted',
  );
  expect(() => verifyWebhook(body, signed(new Date(0)), secret)).toThrow('cannot be trusted');
});
