import type { DecisionRequest } from '#core/approval.ts';
import type { Grant } from '#core/grant.ts';
import type { Run } from '#core/run.ts';
import { DAY, MINUTE } from '#core/time.ts';
import { play, startRun } from '../agents/script.ts';
import { exampleCall, type AgentId, type PlannedCall } from './catalog.ts';
import { seededRandom } from './random.ts';
import type { Stage } from './stage.ts';

type Job = (stage: Stage) => Promise<unknown>;

const several = <Call>(count: number, call: (index: number) => Call) =>
  Array.from({ length: count }, (_, index) => call(index));

function examples(count: number, tool: string): PlannedCall[] {
  const source = seededRandom(count * 997);
  return several(count, () => exampleCall(tool, source));
}

async function pause(stage: Stage, agent: AgentId, calls: PlannedCall[]): Promise<Run> {
  const script = { agent, turns: [calls] };
  const run = await play(stage.as('agent'), await startRun(stage.as('agent'), script), script);
  await stage.wait(70);
  return run;
}

/** One turn that a person decides call by call. The agent reports no results. */
function batch(agent: AgentId, calls: PlannedCall[], decide: (call: PlannedCall) => DecisionRequest): Job {
  return async (stage) => {
    const run = await pause(stage, agent, calls);
    for (const [index, call] of calls.entries())
      await stage.as('admin2')(
        'POST',
        `/v1/approvals/${run.calls[index]?.approval_id}/decision`,
        decide(call),
      );
    await stage.as('agent')('POST', `/v1/runs/${run.id}/complete`);
  };
}

const closeTickets = (count: number) =>
  batch('support-agent', examples(count, 'tickets.close'), () => ({ action: 'approve' }));

const postEntries = batch(
  'finance-agent',
  several(5, (index) => ({
    tool: 'ledger.post',
    args: {
      memo: 'Accrual',
      lines: [
        { account: 'Freight', debit: 400 + index * 85, credit: 0 },
        { account: 'Accrued costs', debit: 0, credit: 400 + index * 85 },
      ],
    },
  })),
  ({ args }) => ({ action: 'edit', edited_args: { ...args, memo: 'Accrual for freight not yet invoiced' } }),
);

const lookUpOrders: Job = (stage) =>
  stage.as('agent')('POST', '/v1/turns', {
    run_id: 'run_nightlyordercheck',
    agent_id: 'support-agent',
    calls: several(36, (index) => ({
      tool_call_id: `call_${index + 1}`,
      tool: 'orders.lookup',
      args: { order_id: `ord_${20_417 + index * 131}` },
    })),
  });

const grantAndRevoke: Job = async (stage) => {
  await batch('crm-agent', examples(1, 'update_deal'), () => ({ action: 'approve', scope: 'always' }))(stage);
  await pause(stage, 'crm-agent', examples(2, 'update_deal'));
  const { items } = await stage.as('admin')<{ items: Grant[] }>('GET', '/v1/grants?only=standing');
  await stage.as('admin')('DELETE', `/v1/grants/${items[0]?.id}`);
};

function endedBy(who: 'agent' | 'manager', verb: string, tool: string, body: object): Job {
  return async (stage) => {
    const run = await pause(stage, 'ops-agent', examples(1, tool));
    await stage.as(who)('POST', `/v1/runs/${run.id}/${verb}`, body);
  };
}

/** By how many nights ago each ran. */
const JOBS = new Map([
  [12, closeTickets(5)],
  [10, grantAndRevoke],
  [9, closeTickets(4)],
  [7, endedBy('agent', 'fail', 'shell.run', { error_code: 'HOST_UNREACHABLE' })],
  [6, postEntries],
  [4, endedBy('manager', 'cancel', 'deploy.release', {})],
  [3, closeTickets(7)],
  [2, lookUpOrders],
]);

/** Jobs that start an hour before midnight, UTC. They give the insights habits to find, and a replay free calls. */
export function nightlyJobs(): { minutesAgo: number; job: Job }[] {
  const sinceMidnight = (Date.now() % DAY) / MINUTE;
  return [...JOBS].map(([nights, job]) => ({
    minutesAgo: sinceMidnight + (nights * DAY) / MINUTE + 60,
    job,
  }));
}
