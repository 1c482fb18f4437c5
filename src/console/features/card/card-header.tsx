import { ArrowUpRight, Copy, Users } from 'lucide-react';
import type { ApprovalContext } from '#api/approvals/context.ts';
import type { Approval } from '#core/approval.ts';
import { DEFAULT_PROMPT } from '#core/open-approval.ts';
import { HUMAN_TASK } from '#core/workflow.ts';
import { LiteralText } from '#console/arguments/literal-text.tsx';
import { Countdown } from '#console/deciding/countdown.tsx';
import { RiskBadge, StatusBadge } from '#console/ui/approval-badges.tsx';
import { Badge } from '#console/ui/badge.tsx';

export function CardHeader({
  approval,
  context,
}: {
  approval: Approval;
  context: ApprovalContext | undefined;
}) {
  const { id, status, confirmation_prompt, required_approvals, approvals_so_far } = approval;
  const isPending = status === 'pending';
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <h2 id={`${id}-title`} className="mr-auto min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">
          <LiteralText
            text={confirmation_prompt === DEFAULT_PROMPT ? approval.display_name : confirmation_prompt}
          />
        </h2>
        <div id={`${id}-facts`} className="flex flex-wrap items-center gap-1.5">
          {isPending && context && context.duplicates.length > 0 && (
            <Badge tone="warn">
              <Copy />
              Likely duplicate
            </Badge>
          )}
          {approval.escalated_at && (
            <Badge tone="warn">
              <ArrowUpRight />
              Escalated
            </Badge>
          )}
          {required_approvals > 1 && (
            <Badge tone="accent">
              <Users />
              {`${approvals_so_far} of ${required_approvals}`}
              <span className="sr-only"> approvals</span>
            </Badge>
          )}
          <RiskBadge risk={approval.risk} />
          {!isPending && <StatusBadge status={status} />}
        </div>
      </div>
      <p className="text-base wrap-anywhere text-ink-soft">
        <span className="font-medium text-ink">
          <LiteralText text={approval.agent_id} />
        </span>
        {approval.tool === HUMAN_TASK ? (
          ` ${isPending ? 'asks' : 'asked'} for an answer`
        ) : (
          <>
            {isPending ? ' wants to run ' : ' asked to run '}
            <span className="font-mono text-sm text-ink">
              <LiteralText text={approval.tool} />
            </span>
          </>
        )}
      </p>
      <p className="wrap-anywhere text-ink-faint">
        <LiteralText text={approval.pause_reason} />
        {` · for ${approval.assignee_role}s`}
        {isPending && (
          <>
            {' · '}
            <Countdown of={approval} long />
            {approval.on_timeout === 'cancel_run' && ', then the run is cancelled'}
          </>
        )}
      </p>
    </div>
  );
}
