import type { ApprovalState } from './approval.ts';
import type { Actor, NewEvent } from './event.ts';
import type { Json, JsonObject } from './json/value.ts';
import { Refusal } from './refusal.ts';
import type { Call, RunState } from './run.ts';
import { isoTime } from './time.ts';
import { isWorkflowStep } from './workflow.ts';

export interface RunTransition {
  run: RunState;
  events: NewEvent[];
}

export interface Ending {
  status: 'completed' | 'failed' | 'cancelled';
  error_code?: string;
}

export function hasEnded({ status }: Pick<RunState, 'status'>): boolean {
  return status !== 'running' && status !== 'waiting_approval';
}

export function refuseEnded(run: RunState): Refusal | undefined {
  return hasEnded(run) ? new Refusal('RUN_ENDED', `The run has ended: it is ${run.status}.`) : undefined;
}

export function pauseRun(run: RunState, approvals: number): RunTransition {
  return {
    run: { ...run, status: 'waiting_approval', pending_approvals: approvals },
    events: [{ action: 'run.waiting', run_id: run.id, data: { approvals, session_id: run.session_id } }],
  };
}

/** How the end of this approval ends its whole run, if it does. */
export function endingAfter({ status, on_timeout, tool }: ApprovalState): Ending | undefined {
  if (status === 'cancelled') return { status: 'cancelled' };
  if (status === 'expired' && on_timeout === 'cancel_run')
    return { status: 'cancelled', error_code: 'APPROVAL_EXPIRED' };
  if ((status === 'rejected' || status === 'expired') && isWorkflowStep(tool)) {
    return { status: 'failed', error_code: 'GATE_REJECTED' };
  }
  return undefined;
}

/** One of the run's approvals has ended. The run resumes with the last. */
export function countResolved(run: RunState): RunTransition {
  const pending_approvals = run.pending_approvals - 1;
  if (pending_approvals > 0) return { run: { ...run, pending_approvals }, events: [] };
  return {
    run: { ...run, pending_approvals, status: 'running' },
    events: [{ action: 'run.resumed', run_id: run.id }],
  };
}

export function endRun(
  run: RunState,
  { status, error_code }: Ending,
  by: Actor | undefined,
  now: number,
): RunTransition {
  const { agent_id, session_id } = run;
  return {
    run: { ...run, status, error_code, pending_approvals: 0, ended_at: isoTime(now) },
    events: [{ action: `run.${status}`, by, run_id: run.id, data: { agent_id, session_id, error_code } }],
  };
}

export const DENIED_FEEDBACK = 'This call needs approval, and the run cannot wait for one.';

/** What the model should be told about this approval. */
export function feedbackOf({ status, decisions }: ApprovalState): string | undefined {
  if (status === 'pending') return undefined;
  if (status === 'expired') return 'Nobody approved this call in time.';
  const last = decisions.at(-1);
  return status !== 'cancelled' || last?.action === 'cancel' ? last?.feedback : undefined;
}

export function humanTaskOutput(approval: ApprovalState, proposed: JsonObject): Json | undefined {
  if (approval.status === 'responded') return feedbackOf(approval);
  return approval.status === 'approved'
    ? (approval.edited_args ?? feedbackOf(approval) ?? proposed)
    : undefined;
}

type Claimable = Pick<Call, 'status' | 'turn'> & { claim_id: string | null };

/** The only door to executing an approved call. It opens for one `claim_id`. */
export function refuseClaim(run: RunState, call: Claimable, claimId: string): Refusal | undefined {
  const notClaimable = (why: string) => new Refusal('NOT_CLAIMABLE', `This call may not run: ${why}.`);
  if (run.status === 'cancelled') return notClaimable('its run was cancelled');
  if (call.claim_id === claimId) return undefined;
  if (call.claim_id !== null)
    return new Refusal('hitl_resume_in_progress', 'This call has been claimed already.');
  if (call.status !== 'approved' && call.status !== 'allowed') return notClaimable(`it is ${call.status}`);
  if (hasEnded(run)) return notClaimable(`its run is ${run.status}`);
  if (call.status === 'approved' && run.status === 'waiting_approval' && call.turn === run.turn) {
    return notClaimable('other calls of its turn are still undecided');
  }
  return undefined;
}
