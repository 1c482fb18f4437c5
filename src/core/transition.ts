import type { ApprovalState, ApprovalStatus, Decision } from './approval.ts';
import type { Actor, NewEvent } from './event.ts';
import { isoTime } from './time.ts';

/** What a rule does to one approval. */
export interface Transition {
  approval: ApprovalState;
  events: NewEvent[];
  /** The decision that took effect, if one did. */
  decision?: Decision;
}

export function approvalEvent(
  approval: ApprovalState,
  action: NewEvent['action'],
  data?: object,
  by?: Actor,
): NewEvent {
  return { action, by, run_id: approval.run_id, approval_id: approval.id, tool: approval.tool, data };
}

export function actorOf(decision: Decision): Actor {
  return { id: decision.principal, name: decision.name };
}

/** Ends a pending approval, after the `earlier` events that led to it. */
export function resolve(
  pending: ApprovalState,
  status: Exclude<ApprovalStatus, 'pending'>,
  now: number,
  earlier: NewEvent[] = [],
): Transition {
  const approval = { ...pending, status, held: undefined, resolved_at: isoTime(now) };
  const data = { status, tool_call_id: approval.tool_call_id, edited: approval.revision > 1 };
  return { approval, events: [...earlier, approvalEvent(approval, 'approval.resolved', data)] };
}
