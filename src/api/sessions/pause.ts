import { sql } from 'kysely';
import type { Approval, ApprovalStatus, DecisionRequest } from '#core/approval.ts';
import { LIMITS } from '#core/limits.ts';
import type { Principal } from '#core/principal.ts';
import { feedbackOf } from '#core/run-flow.ts';
import type { HitlRequired, HitlResolved } from '#core/session.ts';
import { headOf } from '#core/text/invisible.ts';
import { decideOne } from '../approvals/deciding.ts';
import type { Backend } from '../backend.ts';
import { prepared } from '../db/prepared.ts';
import { Refused } from '../refused.ts';

/** The approvals of a session's one open pause, decided or not. */
export const approvalsOfPause = prepared((db, { tenant, session }: { tenant: string; session: string }) =>
  db
    .selectFrom('runs')
    .innerJoin('calls', (join) =>
      join.onRef('calls.run_id', '=', 'runs.id').onRef('calls.turn', '=', 'runs.turn'),
    )
    .innerJoin('approvals', 'approvals.id', 'calls.approval_id')
    .select(['approvals.id', 'approvals.run_id', 'approvals.tool_call_id', 'approvals.open', 'approvals.doc'])
    .where('runs.tenant_id', '=', tenant)
    .where('runs.session_id', '=', session)
    .where('runs.status', '=', sql.lit('waiting_approval'))
    .orderBy('calls.position'),
);

export function messageFor(approval: Approval): HitlRequired | HitlResolved {
  const { id: approval_id, requested_action, ...facts } = approval;
  const { tool_call_id, edited_args } = approval;
  const status: ApprovalStatus = approval.status;
  if (status !== 'pending')
    return {
      type: 'HitlResolved',
      approval_id,
      tool_call_id,
      status,
      edited_args,
      feedback: feedbackOf(approval),
    };
  const allow_session_approval = approval.allowed_scopes.includes('session');
  return { type: 'HitlRequired', approval_id, ...facts, ...requested_action, allow_session_approval };
}

/** A chat has no form to hand an edit's errors back to, so an edit that cannot run declines the call. */
export async function decideInChat(
  backend: Backend,
  principal: Principal,
  id: string,
  decision: DecisionRequest,
) {
  try {
    await decideOne(backend, principal, id, decision);
  } catch (error) {
    if (!(error instanceof Refused && error.refusal.code === 'INVALID_ARGS' && decision.action === 'edit'))
      throw error;
    const feedback = headOf(`Declined automatically. ${error.message}`, LIMITS.textLength);
    await decideOne(backend, principal, id, { action: 'reject', feedback });
  }
}
