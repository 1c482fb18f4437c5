import type { Claim, Run } from '#core/run.ts';
import { HUMAN_TASK } from '#core/workflow.ts';
import type { Client } from '../host/client.ts';
import { TOOLS, type AgentId, type PlannedCall } from '../tenant/catalog.ts';

/** What a scripted agent means to do in one run. */
export interface Script {
  agent: AgentId;
  session?: string;
  turns: PlannedCall[][];
  /** The other route, taken when a reviewer turns a call down with feedback. */
  otherwise?: PlannedCall;
}

/** The rest of the script travels in the run's checkpoint, so any tab can carry it on. */
type Rest = Pick<Script, 'turns' | 'otherwise'>;

const CLAIM_ID = 'demo-agent';

export function startRun(api: Client, { agent, session }: Script): Promise<Run> {
  return api<Run>('POST', '/v1/runs', { agent_id: agent, session_id: session });
}

/** Plays a run until it waits for a person or ends. Each step is safe to repeat after an interruption. */
export async function play(api: Client, run: Run, script?: Rest): Promise<Run> {
  while (run.status === 'running') {
    await execute(api, run);
    const { turns, otherwise } = (run.turn === 0 ? script : restOf(run)) ?? { turns: [] };
    const [calls, ...later] = turns;
    if (!calls) return api<Run>('POST', `/v1/runs/${run.id}/complete`);
    const { turn } = run;
    run = await api<Run>('POST', `/v1/runs/${run.id}/calls`, {
      calls: calls.map((call, index) => ({ tool_call_id: `call_${turn + 1}_${index + 1}`, ...call })),
      checkpoint: { turns: later, otherwise },
    });
  }
  return run;
}

async function execute(api: Client, run: Run): Promise<void> {
  for (const { tool_call_id, status, ok } of run.calls) {
    if ((status !== 'approved' && status !== 'allowed') || ok !== undefined) continue;
    const path = `/v1/runs/${run.id}/calls/${tool_call_id}`;
    const { tool } = await api<Claim>('POST', `${path}/claim`, { claim_id: CLAIM_ID });
    await api('POST', `${path}/result`, { ok: true, output: TOOLS[tool]?.output });
  }
}

function restOf({ checkpoint, calls, turn }: Run): Rest {
  const rest = checkpoint as unknown as Rest;
  const skipped = calls.find(
    (call) => call.turn === turn && call.status !== 'approved' && call.status !== 'allowed',
  );
  // Feedback on a human task is its answer.
  if (!skipped || (skipped.tool === HUMAN_TASK && skipped.status === 'responded')) return rest;

  const { tool, status, feedback } = skipped;
  if (rest.otherwise && feedback && status !== 'expired') {
    const reasoning_summary = `The reviewer said: “${feedback.slice(0, 500)}” ${rest.otherwise.reasoning_summary}`;
    return { turns: [[{ ...rest.otherwise, reasoning_summary }]] };
  }
  return { turns: [[{ tool: 'tickets.hand_over', args: { note: `${tool} was ${status}, so I stopped.` } }]] };
}
