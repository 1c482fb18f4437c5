import { gate, grantsApply, type Pause } from './gate.ts';
import { gateInput, type Governance } from './governance.ts';
import { policyMatches } from './policy-match.ts';
import type { Policy } from './policy.ts';

/** Past calls of one tool by one agent. */
export interface PastCalls {
  agent_id: string;
  tool: string;
  calls: number;
  /** Those that a grant let through. */
  granted: number;
  /** Those of the rest that came with `require_approval`. */
  asked: number;
}

function pausesOf(pause: Pause | null, { calls, granted, asked }: PastCalls): number {
  if (!pause) return asked;
  return grantsApply(pause.source) ? calls - granted : calls;
}

/** Puts past calls through the gate as it is, and as it would be with `draft` saved. */
export function replayPolicy(governance: Governance, draft: Policy, history: PastCalls[]) {
  const policies = [...governance.policies.filter(({ id }) => id !== draft.id), draft];
  return history.flatMap((past) => {
    const input = gateInput(governance, past.agent_id, past.tool);
    const paused_before = pausesOf(gate(input), past);
    const paused_after = pausesOf(gate({ ...input, policies }), past);
    const matched = policyMatches(draft, input);
    const { agent_id, tool, calls } = past;
    return matched || paused_before !== paused_after
      ? [{ agent_id, tool, calls, matched, paused_before, paused_after }]
      : [];
  });
}
