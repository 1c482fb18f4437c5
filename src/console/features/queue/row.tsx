import { clsx } from 'clsx';
import { ArrowUpRight, CircleAlert, PencilLine } from 'lucide-react';
import { memo, useMemo, type MouseEvent } from 'react';
import type { Listed } from '#api/approvals/list.ts';
import { currentArgs } from '#core/edit.ts';
import { keyArguments } from '#core/schema/key-arguments.ts';
import { oneLine } from '#core/text/invisible.ts';
import { approvalPath } from '#console/data/approvals.ts';
import { useDrafts } from '#console/data/drafts.ts';
import { Countdown } from '#console/deciding/countdown.tsx';
import { VERBS } from '#console/deciding/wording.ts';
import { RiskBadge, StatusBadge } from '#console/ui/approval-badges.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { TimeAgo } from '#console/ui/time.tsx';
import { useSelection } from './bulk/selection.ts';

interface Props {
  approval: Listed;
  search: string;
  isOpen: boolean;
  /** One row is in the tab order. The keys reach the others. */
  isTabStop: boolean;
  onOpen: (approval: Listed) => void;
  onSelect: (approval: Listed, range: boolean) => void;
}

export const Row = memo(function Row({ approval, search, isOpen, isTabStop, onOpen, onSelect }: Props) {
  const { id, status } = approval;
  const isSelected = useSelection(({ chosen }) => chosen.has(id));
  const name = oneLine(approval.display_name, 100);
  const summary = useMemo(() => summaryOf(approval), [approval]);
  const tabIndex = isTabStop ? 0 : -1;

  function onClick(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey && status === 'pending') onSelect(approval, true);
    else onOpen(approval);
  }

  return (
    <div
      data-approval-id={id}
      className={clsx(
        'flex h-full border-b select-none',
        isOpen ? 'bg-accent-soft shadow-[inset_2px_0_var(--color-accent-fill)]' : 'hover:bg-sunken',
      )}
    >
      {status === 'pending' && (
        <label className="flex w-10 shrink-0 cursor-pointer justify-center pt-3 pl-1">
          <input
            type="checkbox"
            aria-label={`Select ${name}: ${summary}`}
            tabIndex={tabIndex}
            className="size-3.5 cursor-pointer max-md:size-4"
            checked={isSelected}
            onChange={({ nativeEvent }) => onSelect(approval, (nativeEvent as PointerEvent).shiftKey)}
          />
        </label>
      )}
      <a
        href={import.meta.env.BASE_URL + approvalPath(id).slice(1) + search}
        aria-current={isOpen || undefined}
        tabIndex={tabIndex}
        className="flex min-w-0 flex-1 flex-col justify-center gap-0.5 pr-3 -outline-offset-2 first:pl-4"
        onClick={onClick}
      >
        <span className="flex h-5 items-center gap-1.5">
          <span className="truncate font-medium">{name}</span>
          <span className="min-w-0 flex-1 truncate text-xs text-ink-faint">
            {oneLine(approval.agent_id, 60)}
          </span>
          {status === 'pending' ? <Marks approval={approval} /> : <StatusBadge status={status} />}
        </span>
        <span className="flex items-center gap-3 text-xs text-ink-faint">
          <span className="flex-1 truncate text-ink-soft">{summary}</span>
          {approval.resolved_at ? <TimeAgo at={approval.resolved_at} /> : <Countdown of={approval} />}
        </span>
      </a>
    </div>
  );
});

function summaryOf(approval: Listed): string {
  if (approval.abridged) return 'Large request: open it to read';
  const key = keyArguments(approval.requested_action.schema, currentArgs(approval), 3);
  return key.map(({ text }) => text).join(' · ') || 'No arguments to show';
}

function Marks({ approval }: { approval: Listed }) {
  const { id, held, required_approvals, approvals_so_far } = approval;
  const hasFailed = useDrafts((drafts) => drafts[id]?.failure !== undefined);
  const hasDraft = useDrafts((drafts) => Boolean(drafts[id]?.feedback || drafts[id]?.edit));
  return (
    <>
      {hasFailed ? (
        <Badge tone="danger">
          <CircleAlert />
          Not sent
        </Badge>
      ) : (
        hasDraft && <PencilLine role="img" aria-label="Has a draft" className="size-3.5! text-ink-faint" />
      )}
      {approval.escalated_at && <ArrowUpRight role="img" aria-label="Escalated" className="text-warn" />}
      {held && <Badge tone="accent">{VERBS[held.action].plain} held</Badge>}
      {required_approvals > 1 && (
        <Badge tone="accent">{`${approvals_so_far} of ${required_approvals}`}</Badge>
      )}
      <RiskBadge risk={approval.risk} />
    </>
  );
}
