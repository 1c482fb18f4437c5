import type { ApprovalState } from './approval.ts';
import { takeEffect } from './decide.ts';
import { noticeOf } from './open-approval.ts';
import { APPROVER_ROLES, stricter } from './roles.ts';
import { isoTime } from './time.ts';
import { approvalEvent, resolve, type Transition } from './transition.ts';

/** When time next changes this approval; `null` once it has ended. */
export function nextDeadline(approval: ApprovalState): number | null {
  if (approval.status !== 'pending') return null;
  const escalatesAt = approval.escalated_at ? undefined : approval.escalation?.at;
  const instants = [approval.held?.until, escalatesAt, approval.expires_at];
  return Math.min(...instants.filter((instant) => instant !== undefined).map(Date.parse));
}

/**
 * Takes one step at `due`, the approval's next deadline. The outcome is dated `due` however late this
 * runs, and it never approves by itself: it can only let a person's held decision take effect.
 */
export function meetDeadline(approval: ApprovalState, due: number): Transition {
  const { held, escalation } = approval;
  if (held && Date.parse(held.until) <= due) {
    const { until: _until, edited_args, ...decision } = held;
    return takeEffect(approval, decision, edited_args, due);
  }
  if (escalation && Date.parse(approval.expires_at) > due) {
    const assignee_role = stricter(APPROVER_ROLES, approval.assignee_role, escalation.to_role);
    const escalated = { ...approval, assignee_role, escalated_at: isoTime(due) };
    return {
      approval: escalated,
      events: [approvalEvent(escalated, 'approval.escalated', noticeOf(escalated))],
    };
  }
  return resolve(approval, 'expired', due, [
    approvalEvent(approval, 'approval.expired', { on_timeout: approval.on_timeout }),
  ]);
}
