import type { ApprovalState } from './approval.ts';
import type { Actor } from './event.ts';
import type { Pause } from './gate.ts';
import type { CallInput, RunState } from './run.ts';
import type { Verdict } from './schema/verdict.ts';
import { isoTime, MINUTE } from './time.ts';
import { approvalEvent, type Transition } from './transition.ts';

export const DEFAULT_PROMPT = 'Confirm action?';

export interface GatedCall {
  id: string;
  run: Pick<RunState, 'id' | 'session_id' | 'agent_id' | 'turn'>;
  call: Pick<CallInput, 'tool_call_id' | 'tool' | 'reasoning_summary'>;
  displayName?: string;
  prompt?: string;
  pause: Pause;
  verdict: Verdict;
  batchSize: number;
  /** The share of the SLA after which it escalates. */
  escalationShare: number;
}

/** The approval keeps its own copy of the terms, so that a later policy change does not move it. */
export function openApproval(gated: GatedCall, by: Actor, now: number): Transition {
  const { run, call, pause, verdict } = gated;
  const { terms, policies } = pause;
  const slaMs = Math.max(1, Math.round(terms.sla_minutes * MINUTE));
  const approval: ApprovalState = {
    id: gated.id,
    run_id: run.id,
    session_id: run.session_id,
    agent_id: run.agent_id,
    tool_call_id: call.tool_call_id,
    tool: call.tool,
    display_name: gated.displayName ?? call.tool,
    turn: run.turn,
    batch_size: gated.batchSize,
    status: 'pending',
    source: pause.source,
    pause_reason: pause.reason,
    risk: terms.risk,
    revision: 1,
    confirmation_prompt: gated.prompt ?? DEFAULT_PROMPT,
    reasoning_summary: call.reasoning_summary ?? null,
    policy: policies[0] ? { id: policies[0].id, name: policies[0].name } : null,
    approver_role: terms.approver_role,
    assignee_role: terms.approver_role,
    approvals_so_far: 0,
    required_approvals: terms.required_approvals,
    on_timeout: terms.on_timeout,
    escalation: terms.escalate_to_role && {
      to_role: terms.escalate_to_role,
      at: isoTime(now + Math.round(slaMs * gated.escalationShare)),
    },
    args_errors: verdict.kind === 'invalid' ? verdict.errors : undefined,
    schema_error: verdict.kind === 'unchecked' ? verdict.reason : undefined,
    decisions: [],
    created_at: isoTime(now),
    expires_at: isoTime(now + slaMs),
  };
  return { approval, events: [approvalEvent(approval, 'approval.required', noticeOf(approval), by)] };
}

/** What a notification needs in order to say who should look, and by when. It holds no arguments. */
export function noticeOf(approval: ApprovalState) {
  const { tool_call_id, agent_id, display_name, source, risk, assignee_role, expires_at } = approval;
  return { tool_call_id, agent_id, display_name, source, risk, assignee_role, expires_at };
}
