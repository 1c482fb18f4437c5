import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { newId } from '#api/ids.ts';
import type { Call, Claim, Run } from '#core/run.ts';
import { keyArguments } from '#core/schema/key-arguments.ts';
import { messageOf } from '#core/text/message-of.ts';
import { clientAs } from '../host/client.ts';
import { forward } from '../page/backend.ts';
import { exampleCall, TOOLS } from '../tenant/catalog.ts';
import { seededRandom } from '../tenant/random.ts';

/** What the visitor can ask for, and the tool that the scripted agent then calls. */
export const REQUESTS = {
  'Refund my last order': 'orders.refund',
  'Email the customer an update': 'email.send',
  'Close my oldest ticket': 'tickets.close',
};

export interface Line {
  from: 'you' | 'agent';
  text: string;
  approvalId?: string | null;
}

interface Conversation {
  session: string;
  /** The demo's data that it belongs to. */
  generation?: string;
  lines: Line[];
  /** The run that the agent has yet to answer for. */
  runId?: string;
}

const fresh = (generation?: string): Conversation => ({
  session: newId('ses'),
  generation,
  lines: [],
  runId: undefined,
});

export const useConversation = create<Conversation>()(
  persist(() => fresh(), { name: 'countersign-demo-chat', storage: createJSONStorage(() => sessionStorage) }),
);

const agent = clientAs('agent', (request) =>
  forward(request, request.url.slice(new URL(request.url).origin.length)),
);
let answering: string | undefined;

function say(line: Line, runId?: string): void {
  useConversation.setState(({ lines }) => ({ lines: [...lines, line], runId }));
}

export function startAfresh(generation = useConversation.getState().generation): void {
  useConversation.setState(fresh(generation));
}

export function ask(text: keyof typeof REQUESTS): void {
  const runId = newId('run');
  say({ from: 'you', text }, runId);
  const call = { tool_call_id: newId('call'), ...exampleCall(REQUESTS[text], seededRandom(Date.now())) };
  const turn = {
    run_id: runId,
    agent_id: 'support-agent',
    session_id: useConversation.getState().session,
    calls: [call],
  };
  void answer(runId, () => agent('POST', '/v1/turns', turn));
}

/** Picks up a run that a reload has interrupted. */
export function carryOn(): void {
  const { runId } = useConversation.getState();
  if (runId && runId !== answering) void answer(runId, () => agent('GET', `/v1/runs/${runId}`));
}

async function answer(runId: string, start: () => Promise<Run>): Promise<void> {
  answering = runId;
  let reply: Omit<Line, 'from'>;
  try {
    let run = await start();
    while (run.status === 'waiting_approval') run = await agent<Run>('GET', `/v1/runs/${runId}?wait=30`);
    const [call] = run.calls as [Call];
    reply = { text: await execute(run, call), approvalId: call.approval_id };
  } catch (error) {
    reply = { text: `Something went wrong. ${messageOf(error)}` };
  }
  if (useConversation.getState().runId === runId) say({ from: 'agent', ...reply });
}

async function execute(run: Run, { tool, tool_call_id, status, feedback, grant_id }: Call): Promise<string> {
  const path = `/v1/runs/${run.id}`;
  if (run.status === 'cancelled') return 'The run was cancelled, so I stopped.';
  if (status !== 'approved' && status !== 'allowed') {
    await agent('POST', `${path}/complete`);
    if (status === 'expired') return 'Nobody approved that in time, so I did not do it.';
    return feedback ? `I did not do it. I was told: “${feedback}”` : 'That was declined, so I did not do it.';
  }
  if (run.status === 'completed') return 'Done.';

  const claim = await agent<Claim>('POST', `${path}/calls/${tool_call_id}/claim`, {
    claim_id: run.session_id,
  });
  await agent('POST', `${path}/calls/${tool_call_id}/result?complete=true`, {
    ok: true,
    output: TOOLS[tool]?.output,
  });
  const gist = keyArguments(TOOLS[tool]?.input_schema ?? null, claim.args, 3).map(
    ({ label, text }) => `${label}: ${text}`,
  );
  const how = grant_id ? ', under an earlier approval' : claim.edited ? ', as edited' : '';
  return `Done${how}. ${gist.join(' · ')}`;
}
