import { Ban, Check, ChevronsUp, CircleX, Pause, Pencil, Play, Ticket } from 'lucide-react';
import type { TimelineStep } from '#api/runs/timeline.ts';
import type { ApprovalState, Decision } from '#core/approval.ts';
import { counted } from '#core/text/counted.ts';
import { ArgumentsDiff } from '#console/arguments/arguments-diff.tsx';
import { JsonValue } from '#console/arguments/json-value.tsx';
import { LiteralText } from '#console/arguments/literal-text.tsx';
import { PAST_TENSE } from '#console/deciding/past-tense.ts';
import { STATUS_LOOKS } from '#console/ui/approval-badges.tsx';
import type { MomentProps } from './moment.tsx';

const DECISION_LOOKS = {
  approve: STATUS_LOOKS.approved,
  edit: { ...STATUS_LOOKS.approved, icon: Pencil },
  reject: STATUS_LOOKS.rejected,
  respond: STATUS_LOOKS.responded,
  cancel: STATUS_LOOKS.cancelled,
};
const SCOPES = { once: '', session: ' for the session', always: ' with a standing grant' };

/** All that happened to one call, in order. */
export function momentsOf(step: TimelineStep): MomentProps[] {
  const { approval, created_at, claimed_at, result_at, ok, output } = step;
  const moments = approval ? approvalMoments(step, approval) : [];
  if (step.grant_id) moments.push({ icon: Ticket, at: created_at, children: 'A grant let it through' });
  if (step.status === 'denied') {
    const children = 'It needs approval, and this run cannot wait for one';
    moments.push({ icon: Ban, tone: 'danger', at: created_at, children });
  }
  if (claimed_at) moments.push({ icon: Play, at: claimed_at, children: 'The agent claimed it, to run it' });
  if (result_at) {
    const detail = output !== undefined && (
      <div className="rounded-md border px-2.5 py-1">
        <JsonValue value={output} />
      </div>
    );
    moments.push(
      ok
        ? { icon: Check, tone: 'ok', at: result_at, detail, children: 'It succeeded' }
        : { icon: CircleX, tone: 'danger', at: result_at, detail, children: 'It failed' },
    );
  }
  return moments;
}

function approvalMoments({ args }: TimelineStep, approval: ApprovalState): MomentProps[] {
  const { status, decisions, edited_args, escalated_at, resolved_at } = approval;
  const lastEdit = decisions.findLast(({ action }) => action === 'edit');
  const diff = args && edited_args && <ArgumentsDiff schema={null} before={args} after={edited_args} />;
  const needed = `${counted(approval.required_approvals, 'approval')} by ${approval.approver_role} or higher`;

  const moments: MomentProps[] = [
    {
      icon: Pause,
      tone: 'accent',
      at: approval.created_at,
      children: `Paused for ${needed}. ${approval.pause_reason}`,
    },
  ];
  if (escalated_at) {
    const children = `Escalated to ${approval.assignee_role}`;
    moments.push({ icon: ChevronsUp, tone: 'warn', at: escalated_at, children });
  }
  moments.push(...decisions.map((decision) => decisionMoment(decision, decision === lastEdit && diff)));
  if (resolved_at && status === 'expired')
    moments.push({ ...STATUS_LOOKS.expired, at: resolved_at, children: 'Expired: nobody decided in time' });
  if (resolved_at && status === 'cancelled' && decisions.at(-1)?.action !== 'cancel')
    moments.push({ ...STATUS_LOOKS.cancelled, at: resolved_at, children: 'Cancelled with its run' });
  return moments.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function decisionMoment(decision: Decision, diff: MomentProps['detail']): MomentProps {
  const { name, action, at, scope = 'once', feedback } = decision;
  const { icon, tone } = DECISION_LOOKS[action];
  return {
    icon,
    tone,
    at,
    children: (
      <>
        <span className="font-medium">{name}</span> {PAST_TENSE[action] + SCOPES[scope]}
      </>
    ),
    detail: (
      <>
        {diff}
        {feedback && (
          <blockquote className="border-l-2 border-line-strong pl-2.5 wrap-anywhere whitespace-pre-wrap text-ink-soft">
            <LiteralText text={feedback} />
          </blockquote>
        )}
      </>
    ),
  };
}
