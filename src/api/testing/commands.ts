import * as fc from 'fast-check';
import { expect } from 'vitest';
import type { Oracle } from './oracle.ts';
import { PEOPLE, type Tenant } from './world.ts';

interface Scene {
  api: Tenant;
  oracle: Oracle;
}

const oneOf = fc.constantFrom;
const sometimes = (...values) => oneOf(...values, ...values.flatMap(() => [undefined, undefined]));
const rarely = (...values) => fc.oneof(sometimes(...values), fc.constant(undefined));
const index = fc.nat(1000);
const amount = oneOf(-1, 1, 2, 3).map((value) => ({ amount: value }));
const who = oneOf(...PEOPLE, 'admin', 'admin2', 'owner', 'admin-key', 'owner-key', 'agent');
const tools = ['read', 'pay', 'pay', 'pay', 'mail', 'wipe', 'wipe', 'wipe', 'ghost'];

/** Mostly one of the few that are still of interest, so that sequences get somewhere. */
function pick<Item>(items: Item[], number: number, isLive = (_item: Item) => true): Item | undefined {
  const live = items.filter(isLive).slice(-3);
  const among = live.length > 0 && number % 7 > 0 ? live : items;
  return among[number % among.length];
}

const approvalAt = ({ calls }: Oracle, number: number) =>
  pick(
    calls.filter((call) => call.approvalId),
    number,
    (call) => call.status === 'pending',
  );

export const policyArbitrary = fc.record({
  tool_pattern: oneOf('wipe', 'wipe', 'wipe', 'wipe', 'mail', 'ghost', 'pay', '*'),
  required_approvals: oneOf(1, 2, 2, 3),
  approver_role: oneOf('reviewer', 'manager', 'admin'),
  sla_minutes: oneOf(0.5, 10, 60),
  escalate_to_role: oneOf(undefined, 'manager', 'admin', 'owner'),
  on_timeout: oneOf('reject', 'cancel_run'),
});

export async function addPolicy({ api, oracle }: Scene, policy: object) {
  oracle.policies.push(await api.policy(policy));
}

async function submit({ api, oracle }: Scene, { calls, again, target, ...start }) {
  let run = again && pick(oracle.runs, target);
  if (!run) {
    const { agent, session, resumable } = start;
    const started = await api.send('agent', 'POST', '/v1/runs', {
      agent_id: agent,
      session_id: session,
      resumable,
    });
    expect(started.code).toBe(oracle.isBusy(session) ? 'hitl_session_busy' : undefined);
    if (started.code) return;
    run = oracle.startRun({ id: started.body.id, ...start });
  }
  if (run.ended || oracle.isBusy(run.session)) return;

  const turn = run.calls.length;
  const expected = calls.map((call) => Object.assign(oracle.submit(run, call), { turn }));
  const { body } = await api.submit(
    run.id,
    calls.map((call, position) => ({ ...call, tool_call_id: expected[position].id })),
  );
  const answered = body.calls.slice(turn);
  expect(answered.map((call) => call.status)).toEqual(expected.map((call) => call.status));
  answered.forEach((call, position) => (expected[position].approvalId = call.approval_id));
}

async function decide(
  { api, oracle }: Scene,
  { target, who: caller, action, args, scope, behind, hold_seconds },
) {
  const call = approvalAt(oracle, target);
  if (!call) return;
  const decision = {
    action,
    feedback: 'Because',
    edited_args: action === 'edit' ? args : undefined,
    scope: ['approve', 'edit'].includes(action) && (!call.strict || target % 9 === 0) ? scope : undefined,
    revision: behind === 'unnamed' ? undefined : call.revision - (behind ?? 0),
    hold_seconds,
  };
  expect((await api.decide(caller, call.approvalId, decision)).code).toBe(
    oracle.decide(call, caller, decision),
  );
}

async function bulk({ api, oracle }: Scene, { targets, who: caller, action, named, hold_seconds }) {
  const calls = targets.flatMap((target) => approvalAt(oracle, target) ?? []);
  if (calls.length === 0) return;
  const revisions = Object.fromEntries(named ? calls.map((call) => [call.approvalId, call.revision]) : []);
  const ids = calls.map((call) => call.approvalId);
  const request = { ids, action, revisions, hold_seconds };
  const { code, body } = await api.send(caller, 'POST', '/v1/approvals/bulk-decision', request);
  expect(code ? ids.map(() => code) : body.results.map((result) => result.error)).toEqual(
    calls.map((call) => oracle.decide(call, caller, { ...request, revision: revisions[call.approvalId] })),
  );
}

async function undo({ api, oracle }: Scene, { target, who: caller, own }) {
  const held = oracle.calls.filter((call) => call.held);
  const call = pick(held, target) ?? approvalAt(oracle, target);
  if (!call) return;
  if (own) caller = call.held?.person ?? caller;
  const { status } = await api.send(caller, 'DELETE', `/v1/approvals/${call.approvalId}/decision`);
  expect(status === 200).toBe(oracle.undo(call, caller));
}

/** Two workers race for the call. Whichever wins must get exactly the arguments that were voted for. */
export async function claim({ api, oracle }: Scene, call, workers: string[]) {
  const answers = await Promise.all(workers.map((worker) => api.claim(call.run.id, call.id, worker)));
  const winners = workers.filter((_worker, position) => answers[position].status === 200);
  const winnersFirst = [...winners, ...workers.filter((worker) => !winners.includes(worker))];
  expect(winners).toEqual(winnersFirst.filter((worker) => oracle.claim(call, worker)));
  for (const { code, body } of answers)
    if (!code) expect([body.tool, body.args]).toEqual([call.tool, call.args]);
}

/** Compares every call with the oracle, and every ended approval with how it first looked. */
export async function look({ api, oracle }: Scene) {
  const { items } = await api.get('/v1/approvals?limit=200&sort=oldest');
  const calls = oracle.calls.filter((call) => call.approvalId);
  expect(
    items.map(({ id, status, revision, approvals_so_far }) => [id, status, revision, approvals_so_far]),
  ).toEqual(calls.map((call) => [call.approvalId, call.status, call.revision, call.voters.size]));
  calls.forEach((call, position) => {
    if (call.status !== 'pending') expect(items[position]).toEqual((call.final ??= items[position]));
  });
  const pending = calls.filter((call) => call.status === 'pending');
  expect((await api.get('/v1/approvals?status=pending&limit=1')).total).toBe(pending.length);
}

/** Calls a granted tool from within or from just outside what was granted. */
async function probe(scene: Scene, { target, agent, session }) {
  const grant = pick(scene.oracle.grants, target);
  if (!grant) return;
  const calls = [{ tool: grant.tool, args: { amount: 1 }, require_approval: true }];
  const run = { agent: agent ?? grant.agent, session: session ?? grant.session, resumable: false };
  await submit(scene, { ...run, calls, target, again: false });
}

/** Jumps to an instant at which something is due, or to just before it. */
function advance({ api, oracle }: Scene, { target, early = 0 }) {
  const pending = oracle.calls.filter((call) => call.status === 'pending');
  const instants = [
    ...pending.flatMap(({ held, escalatesAt, expiresAt }) => [
      held?.until,
      escalatesAt,
      escalatesAt,
      expiresAt,
    ]),
    ...oracle.grants.map((grant) => grant.endsAt),
  ].filter((instant) => instant > oracle.now);
  const milliseconds = (instants[target % instants.length] ?? oracle.now + 1000) - early - oracle.now;
  api.advance(milliseconds / 60_000);
  oracle.advance(milliseconds);
}

async function revoke({ api, oracle }: Scene, { target }) {
  const grant = pick(oracle.grants, target);
  if (!grant) return;
  const { items } = await api.get('/v1/grants');
  const { id } = items.find(({ approval_id }) => approval_id === grant.call.approvalId);
  await api.must('admin', 'DELETE', `/v1/grants/${id}`);
  oracle.grants.splice(oracle.grants.indexOf(grant), 1);
}

const hold_seconds = rarely(5, 30);

/** Each command's weight, its inputs and what it does. */
const COMMANDS = {
  submit: [
    14,
    {
      agent: oneOf('bot', 'bot', 'bot', 'trusted'),
      session: oneOf('s1', 's2', 's3'),
      resumable: oneOf(true, true, true, true, false),
      again: sometimes(true),
      target: index,
      calls: fc.array(fc.record({ tool: oneOf(...tools), args: amount, require_approval: sometimes(true) }), {
        minLength: 1,
        maxLength: 2,
      }),
    },
    submit,
  ],
  decide: [
    50,
    {
      target: index,
      who,
      action: oneOf(
        ...Array(12).fill('approve'),
        'edit',
        'edit',
        'edit',
        'edit',
        'reject',
        'respond',
        'cancel',
      ),
      args: amount,
      scope: oneOf(undefined, 'session', 'always'),
      behind: rarely(1, 'unnamed'),
      hold_seconds,
    },
    decide,
  ],
  bulk: [
    6,
    {
      targets: fc.array(index, { minLength: 1, maxLength: 4 }),
      who,
      action: oneOf('approve', 'approve', 'reject'),
      named: fc.boolean(),
      hold_seconds,
    },
    bulk,
  ],
  undo: [3, { target: index, who, own: fc.boolean() }, undo],
  claim: [
    10,
    { target: index, workers: fc.shuffledSubarray(['w1', 'w2', 'w3'], { minLength: 1 }) },
    (scene: Scene, { target, workers }) => {
      const call = pick(scene.oracle.calls, target, ({ approvalId }) => approvalId);
      return call && claim(scene, call, workers);
    },
  ],
  advance: [8, { target: index, early: sometimes(1) }, advance],
  addPolicy: [1, { policy: policyArbitrary }, (scene: Scene, { policy }) => addPolicy(scene, policy)],
  dropPolicy: [
    1,
    {},
    ({ api, oracle }: Scene) => {
      const policy = oracle.policies.pop();
      return policy && api.must('admin', 'DELETE', `/v1/policies/${policy.id}`);
    },
  ],
  probe: [10, { target: index, agent: sometimes('other'), session: sometimes('s4') }, probe],
  revoke: [1, { target: index }, revoke],
  cancelRun: [
    1,
    { target: index },
    async ({ api, oracle }: Scene, { target }) => {
      const run = pick(oracle.runs, target);
      if (!run) return;
      await api.must('agent', 'POST', `/v1/runs/${run.id}/cancel`);
      oracle.cancel(run);
    },
  ],
  look: [3, {}, look],
} as Record<string, any>;

export const commandArbitrary = fc.oneof(
  ...Object.entries(COMMANDS).map(([name, [weight, inputs]]) => ({
    weight,
    arbitrary: fc.record({ name: fc.constant(name), ...inputs }),
  })),
);

export const perform = (scene: Scene, { name, ...inputs }) => COMMANDS[name][2](scene, inputs);
