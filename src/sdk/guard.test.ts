import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { parseJson } from '#core/json/parse.ts';
import { startTestServer } from '#server/testing/server.ts';
import { plainArguments } from './flow/values.ts';
import { Countersign, guard, NotRun } from './sdk.ts';
import { deskAt } from './testing/desk.ts';
import { useDesk } from './testing/use-desk.ts';

const { server, desk } = useDesk();

function guarded(options = {}, { agent, client } = desk) {
  const work = vi.fn(async (args) => args);
  return { work, pay: guard(work, { agent, client, name: agent, ...options }) };
}

/** A client whose requests pass through `intercept`. */
function clientThrough(
  intercept: (send: () => Promise<Response>, path: string) => Promise<Response>,
  role = 'agent',
) {
  return new Countersign({
    url: server.url,
    apiKey: server.keys[role],
    fetch: (url, init) => intercept(() => fetch(url, init), `${init.method} ${new URL(url).pathname}`),
  });
}

/** The server acts on each request, and the first answer to it is lost. */
function losingAnswers(role?: string) {
  const seen = new Set();
  return clientThrough(async (send, path) => {
    const response = await send();
    if (seen.has(path)) return response;
    seen.add(path);
    throw new Error('Connection reset');
  }, role);
}

test('a tool runs with the approved arguments, whatever the caller does to its own meanwhile', async () => {
  const args = { to: 'ann' };
  const paid = guarded().pay(args, { reasoning: 'She asked' });
  args.to = 'eve';
  const approval = await desk.decide({ action: 'approve' });
  expect(await paid).toEqual({ to: 'ann' });
  expect(approval).toMatchObject({ source: 'tool_default', reasoning_summary: 'She asked' });
  expect(await desk.client.runs.get(approval.run_id)).toMatchObject({
    status: 'completed',
    calls: [{ ok: true, output: { to: 'ann' } }],
  });
});

test('a decline throws NotRun with the feedback', async () => {
  const { pay, work } = guarded();
  const [error] = await Promise.all([
    pay({}).catch((thrown) => thrown),
    desk.decide({ action: 'reject', feedback: 'No' }),
  ]);
  expect(error).toBeInstanceOf(NotRun);
  expect(error).toMatchObject({ reason: 'rejected', feedback: 'No' });
  expect(work).not.toHaveBeenCalled();
});

test('an ungated call costs one round trip', async () => {
  const paths = [];
  const { pay } = guarded({
    client: clientThrough((send, path) => (paths.push(path), send())),
    require_approval: ({ amount }) => amount > 100,
  });
  await pay({ amount: 1 });
  paths.length = 0;
  await pay({ amount: 2 });
  expect(paths).toEqual(['POST /v1/turns']);
});

test('code can tighten a tool and never loosen it', async () => {
  await guarded({ require_approval: () => false }).pay({});
  await Promise.all([guarded().pay({}), desk.decide({ action: 'approve' })]);

  const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  await Promise.all([guarded({ hitl_requirement: 'never' }).pay({}), desk.decide({ action: 'approve' })]);
  expect(warning).toHaveBeenCalledWith(expect.stringContaining('an admin must'), 'CountersignWarning');
  warning.mockRestore();
});

test('lost answers lead to one approval, one vote and one execution', async () => {
  const { pay, work } = guarded({ client: losingAnswers() });
  const paid = pay({ amount: 1 });
  const [{ id, run_id }] = await desk.pending();
  expect(await losingAnswers('reviewer').approvals.decide(id, { action: 'approve' })).toMatchObject({
    status: 'approved',
  });
  await paid;
  expect(work).toHaveBeenCalledOnce();
  expect(await desk.all()).toHaveLength(1);
  expect((await desk.client.runs.get(run_id)).status).toBe('completed');
});

test.each([
  ['huge', 'x'.repeat(3_000_000)],
  ['deep', JSON.parse('['.repeat(70) + ']'.repeat(70))],
  ['not JSON', 1n],
])('an output that is %s is returned, and its run still completes', async (_kind, output) => {
  const pay = guard(() => output, { agent: desk.agent, name: desk.agent, client: desk.client });
  const [result, { run_id }] = await Promise.all([pay({}), desk.decide({ action: 'approve' })]);
  expect(result).toBe(output);
  expect(await desk.client.runs.get(run_id)).toMatchObject({ status: 'completed', calls: [{ ok: true }] });
});

test('giving up withdraws the request', async () => {
  const { pay, work } = guarded();
  const stop = new AbortController();
  const paid = pay({}, { signal: stop.signal });
  await desk.pending();
  stop.abort(new Error('Enough'));
  await expect(paid).rejects.toThrow('Enough');
  expect(await desk.all()).toMatchObject([{ status: 'cancelled' }]);
  expect(work).not.toHaveBeenCalled();
});

test('calls of one session take turns, and a session approval covers those behind it', async () => {
  const { pay } = guarded();
  const paid = Promise.all([1, 2, 3].map((amount) => pay({ amount }, { session: desk.agent })));
  await desk.decide({ action: 'approve', scope: 'session' });
  expect(await paid).toHaveLength(3);
  expect(await desk.all()).toHaveLength(1);
});

test('a wait outlives a restart, and nothing runs while the server is away', async () => {
  const own = await startTestServer();
  const there = deskAt(own);
  const { pay, work } = guarded({}, there);
  const paid = pay({ amount: 1 });
  await there.pending();
  await own.restart();
  await there.decide({ action: 'approve' });
  await paid;

  await own.stop();
  const client = new Countersign({ url: own.url, apiKey: own.keys.agent, retrySeconds: 0.1 });
  const ungated = guard(work, { agent: 'bot', name: 'read', client, hitl_requirement: 'never' });
  await expect(ungated({})).rejects.toMatchObject({ code: 'UNREACHABLE' });
  expect(work).toHaveBeenCalledOnce();
});

test('exactNumbers hands over what JavaScript would round', async () => {
  const edited_args = parseJson('{"id":9007199254740993,"price":1.10}');
  const [args] = await Promise.all([
    guarded({ exactNumbers: true }).pay({}),
    desk.decide({ action: 'edit', edited_args }),
  ]);
  expect(JSON.stringify(args)).toBe('{"id":9007199254740993,"price":1.10}');
});

test.each([
  [{ at: new Date() }],
  [{ n: NaN }],
  [{ n: 1n }],
  [{ ids: new Set([1]) }],
  [{ list: [undefined] }],
  [[1]],
])('arguments that a reviewer could not see as they are, are refused: %o', async (args) => {
  await expect(guarded().pay(args)).rejects.toThrow(/must be (JSON|an object)/);
});

test('a whole number is handed over unchanged or not at all', async () => {
  const holds = fc.property(
    fc.bigInt({ min: -(2n ** 64n), max: 2n ** 64n }),
    fc.constantFrom('', '.0', 'e0'),
    (whole, tail) => {
      const args = parseJson(`{"n":${whole}${tail}}`);
      if (String(Number(whole)) === String(whole)) expect(plainArguments(args)).toEqual({ n: Number(whole) });
      else expect(() => plainArguments(args)).toThrow(NotRun);
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: 500 });
});
