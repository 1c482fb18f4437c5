import type { Approval, DecisionRequest } from '#core/approval.ts';
import type { Run } from '#core/run.ts';
import { MINUTE } from '#core/time.ts';
import { everydayScript } from '../agents/everyday.ts';
import { play, startRun, type Script } from '../agents/script.ts';
import type { PlannedCall } from './catalog.ts';
import { nightlyJobs } from './nightly.ts';
import { seededRandom, type Random } from './random.ts';
import type { Stage } from './stage.ts';

const DAY = 24 * 60;
const RUNS_PER_DAY = [2, 3, 4, 3, 1, 1, 3, 4, 3, 5, 4, 2, 3];
/** The runs, by their number, that nobody gets to in time. */
const LEFT_TO_EXPIRE = new Set([8, 27]);
const MANAGERS = ['manager', 'manager', 'admin', 'admin2'] as const;
const REVIEWERS = ['reviewer', 'reviewer', 'reviewer', ...MANAGERS] as const;

const REASONS: Record<string, string[]> = {
  'orders.refund': ['Offer a replacement first.', 'This order was refunded last week.'],
  'deploy.release': ['Not during the sale. Try again on Monday.'],
  'shell.run': ['Find the cause before you clear anything.'],
  'invoices.pay': ['The goods receipt covers only half of this.'],
  'email.send': ['Do not promise a date.'],
  update_deal: ['Wait for the signed order form.'],
};

/** Two weeks of finished runs, up to yesterday. */
export async function playHistory(stage: Stage): Promise<void> {
  const random = seededRandom(7);
  const nightly = nightlyJobs();
  let number = 0;
  for (const [day, runs] of RUNS_PER_DAY.entries()) {
    for (let index = 0; index < runs; index++) {
      const start = (RUNS_PER_DAY.length + 1 - day) * DAY - index * 130 - random.int(0, 40);
      for (const { minutesAgo, job } of nightly.filter((night) => night.minutesAgo > start)) {
        nightly.shift();
        await stage.goTo(minutesAgo);
        await job(stage);
      }
      const script = everydayScript(random, number++ % 3 === 2 ? 'support-agent' : undefined);
      await playThrough(stage, script, start, number, random);
    }
  }
}

async function playThrough(stage: Stage, script: Script, start: number, number: number, random: Random) {
  const agent = stage.as('agent');
  await stage.goTo(start);
  let run = await play(agent, await startRun(agent, script), script);

  while (run.status === 'waiting_approval') {
    const [proposed] = script.turns.flat();
    const path = `/v1/approvals/${run.calls.at(-1)?.approval_id}`;
    if (LEFT_TO_EXPIRE.has(number)) {
      const { created_at, expires_at } = await agent<Approval>('GET', path);
      await stage.wait((Date.parse(expires_at) - Date.parse(created_at)) / MINUTE);
    } else {
      await stage.wait(random.pick([2, 3, 5, 8, 12, 19, 34]));
      const decider = random.pick(script.agent === 'ops-agent' ? MANAGERS : REVIEWERS);
      const decision =
        run.turn === 1 && proposed ? decisionOn(proposed, number, random) : { action: 'approve' };
      await stage.as(decider)('POST', `${path}/decision`, decision);
    }
    run = await play(agent, await agent<Run>('GET', `/v1/runs/${run.id}`));
  }
}

function decisionOn({ tool, args }: PlannedCall, number: number, random: Random): DecisionRequest {
  if (number % 6 === 0)
    return { action: number % 18 === 0 ? 'respond' : 'reject', feedback: random.pick(REASONS[tool] ?? []) };
  if (number % 5 === 0 && typeof args.amount === 'number')
    return { action: 'edit', edited_args: { ...args, amount: Math.round(args.amount * 0.8) } };
  return { action: 'approve' };
}
