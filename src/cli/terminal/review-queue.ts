import { setTimeout as sleep } from 'node:timers/promises';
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
  const passed = new Set<string>();

  async function next(): Promise<string | undefined> {
    for await (const { id } of client.approvals.all({ ...filter, view: 'mine', limit: 20 }))
      if (!passed.has(id)) return id;
    return undefined;
  }

  try {
    for (;;) {
      let id = await next();
      if (!id)
        prompt.say(
          `\nNothing ${passed.size > 0 ? 'more ' : ''}is waiting for you.${watch ? ' Watching…' : ''}`,
        );
      while (!id && watch) id = await sleep(LOOK_AGAIN_MS).then(next);
      if (!id || (await reviewOne(id, { client, prompt, exits: EXITS })) === 'quit') return;
      passed.add(id);
    }
  } catch (error) {
    if (!(error instanceof InputEnded)) throw error;
  }
}
