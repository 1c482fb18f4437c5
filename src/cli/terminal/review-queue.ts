import { setTimeout as sleep } from 'node:timers/promises';
import type { Approval } from '#core/approval.ts';
import { SECOND } from '#core/time.ts';
import type { ApprovalQuery } from '#sdk/client/approvals.ts';
import { Countersign } from '#sdk/client/client.ts';
import { InputEnded, Prompt } from './prompt.ts';
import { reviewOne } from './review-one.ts';

const LOOK_AGAIN_MS = SECOND;
const EXITS = { n: 'next', q: 'quit' };

/** Goes through what the key may decide, the most urgent first. */
export async function reviewQueue(filter: ApprovalQuery, { watch = false }): Promise<void> {
  const client = new Countersign({ retrySeconds: watch ? Infinity : undefined });
  const prompt = new Prompt(process.stdin, process.stdout);
  // By revision, so that one that is edited later comes up again.
  const passed = new Map<string, number>();

  async function next(): Promise<Approval | undefined> {
    for await (const approval of client.approvals.all({ ...filter, view: 'mine', limit: 20 }))
      if (passed.get(approval.id) !== approval.revision) return approval;
    return undefined;
  }

  try {
    for (;;) {
      let approval = await next();
      if (!approval)
        prompt.say(
          `\nNothing ${passed.size > 0 ? 'more ' : ''}is waiting for you.${watch ? ' Watching…' : ''}`,
        );
      while (!approval && watch) approval = await sleep(LOOK_AGAIN_MS).then(next);
      if (!approval || (await reviewOne(approval.id, { client, prompt, exits: EXITS })) === 'quit') return;
      passed.set(approval.id, approval.revision);
    }
  } catch (error) {
    if (!(error instanceof InputEnded)) throw error;
  }
}
