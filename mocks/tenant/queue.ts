import { LIMITS } from '#core/limits.ts';
import type { Run } from '#core/run.ts';
import { AGENT_IDS, EVERYDAY_TOOLS, exampleCall } from './catalog.ts';
import { seededRandom } from './random.ts';
import type { Stage } from './stage.ts';

/** Up to this many, each approval has a run of its own. More come in batched turns. */
const RUNS = 500;
const SPREAD_MINUTES = 180;

/** Exactly `count` everyday approvals, each with most of a day left and open to any reviewer. */
export async function fillQueue(stage: Stage, count: number): Promise<void> {
  const [agent, random] = [stage.as('agent'), seededRandom(count)];
  const turnSize = Math.min(Math.ceil(count / RUNS), LIMITS.callsPerTurn);

  for (let left = count; left > 0; left -= turnSize) {
    await stage.goTo((SPREAD_MINUTES * left) / count);
    const agent_id = random.pick(AGENT_IDS);
    const calls = Array.from({ length: Math.min(turnSize, left) }, (_, index) => ({
      tool_call_id: `call_${index + 1}`,
      ...exampleCall(random.pick(EVERYDAY_TOOLS[agent_id]), random),
    }));
    const run = await agent<Run>('POST', '/v1/runs', { agent_id });
    await agent('POST', `/v1/runs/${run.id}/calls`, { calls });
    if (turnSize > 1) await stage.flush();
  }
}
