import type { Backend } from '#api/backend.ts';
import type { Transaction } from '#api/db/transaction.ts';
import type { Run } from '#core/run.ts';
import { ownRuns } from '../agents/own-runs.ts';
import { play, startRun } from '../agents/script.ts';
import { AGENT_CONFIG } from './agent-config.ts';
import { POLICIES, TOOLS } from './catalog.ts';
import { playHistory } from './history.ts';
import { fillQueue } from './queue.ts';
import { createStage, type Stage } from './stage.ts';
import { crmStories, financeStories } from './stories/business.ts';
import { opsStories } from './stories/ops.ts';
import type { Story } from './stories/story.ts';
import { supportStories } from './stories/support.ts';

const SET_UP_MINUTES_AGO = 15 * 24 * 60;
const STORIES = [...supportStories, ...opsStories, ...financeStories, ...crmStories];

/** Fills an empty tenant: with the demo's story, or with a plain queue of `pending` approvals. */
export async function seed(backend: Backend, tx: Transaction, pending?: number): Promise<void> {
  const stage = createStage(backend, tx);
  await stage.goTo(SET_UP_MINUTES_AGO);
  for (const [name, { output: _output, example: _example, ...tool }] of Object.entries(TOOLS))
    await stage.as('agent')('PUT', `/v1/tools/${name}`, tool);
  if (pending !== undefined) return fillQueue(stage, pending);

  for (const policy of POLICIES) await stage.as('admin')('POST', '/v1/policies', policy);
  await stage.as('admin')('POST', '/v1/agent-configs', AGENT_CONFIG);
  await playHistory(stage);
  for (const story of STORIES.toSorted((a, b) => b.minutesAgo - a.minutesAgo)) {
    const run = await playStory(stage, story);
    if (run.status === 'waiting_approval') await ownRuns(tx.db).add(run.id);
  }
  await stage.goTo(0);
}

async function playStory(stage: Stage, story: Story): Promise<Run> {
  const agent = stage.as('agent');
  await stage.goTo(story.minutesAgo);
  const run = await play(agent, await startRun(agent, story), story);
  if (!story.decided) return run;

  const [persona, decision] = story.decided;
  await stage.wait(4);
  await stage.as(persona)('POST', `/v1/approvals/${run.calls[0]?.approval_id}/decision`, decision);
  return play(agent, await agent<Run>('GET', `/v1/runs/${run.id}`));
}
