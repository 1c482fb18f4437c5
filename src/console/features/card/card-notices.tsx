import type { Approval, Decision } from '#core/approval.ts';
import { sameJson } from '#core/json/value.ts';
import { counted } from '#core/text/counted.ts';
import { SECOND } from '#core/time.ts';
import { LiteralText } from '#console/arguments/literal-text.tsx';
import { useClock } from '#console/data/clock.ts';
import { useCommand } from '#console/data/commands.ts';
import { changeDraft, type Draft } from '#console/data/drafts.ts';
import { useMe } from '#console/data/me.ts';
import { takeBack, UndoButton, useUndoSteps } from '#console/deciding/undo.tsx';
import { VERBS } from '#console/deciding/wording.ts';
import { STATUS_LOOKS } from '#console/ui/approval-badges.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { TimeAgo } from '#console/ui/time.tsx';

interface Props {
  approval: Approval;
  draft: Draft;
  isEditing: boolean;
  justEdited: boolean;
}

/** Where the request stands, and what happened to it since the reviewer last looked. */
export function CardNotices({ approval, draft, isEditing, justEdited }: Props) {
  const { id, status, held, required_approvals, approvals_so_far } = approval;
  const isOpen = status === 'pending' && !held;
  const hasUnsentEdit = isOpen && !isEditing && draft.edit && !sameJson(draft.edit.base, draft.edit.args);
  return (
    <div aria-live="polite" className="flex flex-col gap-2 empty:hidden">
      {status !== 'pending' && <Outcome approval={approval} />}
      {held && <Held approval={approval} held={held} />}
      {isOpen && draft.failure && <Notice tone="danger">{draft.failure.message}</Notice>}
      {isOpen && justEdited && <Notice tone="warn">The arguments changed while you had this open.</Notice>}
      {isOpen && approvals_so_far > 0 && (
        <Notice tone="accent">
          Approved by {votersOf(approval)}. It needs{' '}
          {counted(required_approvals - approvals_so_far, 'more approval')}.
        </Notice>
      )}
      {hasUnsentEdit && (
        <Notice tone="warn">
          Your edit is not sent. Approve runs the arguments below, without it.{' '}
          <button
            type="button"
            className="font-medium underline"
            onClick={() => changeDraft(id, { edit: undefined })}
          >
            Discard it
          </button>
        </Notice>
      )}
    </div>
  );
}

function votersOf({ decisions, revision }: Approval): string {
  return new Intl.ListFormat('en').format(
    decisions.filter((vote) => vote.revision === revision).map(({ name }) => name),
  );
}

function Outcome({ approval }: { approval: Approval }) {
  const { status, resolved_at, decisions, revision } = approval;
  const last = decisions.at(-1);
  const ending = last && last.action !== 'approve' && last.action !== 'edit' ? last : undefined;
  const text = {
    pending: '',
    approved: `Approved${revision > 1 ? ', with edits,' : ''} by ${votersOf(approval)}`,
    rejected: `Declined by ${ending?.name}`,
    responded: `${ending?.name} responded`,
    expired: 'Nobody approved this in time. It expired',
    cancelled: ending ? `${ending.name} cancelled the run` : 'Cancelled with its run',
  }[status];
  return (
    <Notice tone={status === 'approved' ? 'ok' : 'neutral'} icon={STATUS_LOOKS[status].icon}>
      {text} {resolved_at && <TimeAgo at={resolved_at} />}.{status !== 'approved' && ' The tool did not run.'}
      <Feedback decision={ending} />
    </Notice>
  );
}

function Feedback({ decision }: { decision: Decision | undefined }) {
  if (!decision?.feedback) return null;
  return (
    <blockquote className="mt-1 whitespace-pre-wrap text-ink">
      <LiteralText text={decision.feedback} />
    </blockquote>
  );
}

function Held({ approval, held }: { approval: Approval; held: NonNullable<Approval['held']> }) {
  const isMine = useMe()?.person_id === held.person_id;
  const seconds = useClock((now) => Math.max(0, Math.ceil((Date.parse(held.until) - now) / SECOND)));
  const undo = () => void takeBack(approval);
  // After a reload, the tab no longer remembers the decision.
  const remembered = useUndoSteps(({ steps }) => steps.length > 0);
  useCommand('undo', isMine && !remembered && undo);
  return (
    <Notice tone="accent" className="items-center">
      <div className="flex items-center justify-between gap-2">
        <p>
          {isMine ? 'You' : held.name} {VERBS[held.action].done.toLowerCase()} this.{' '}
          <span aria-hidden>It takes effect in {seconds}s.</span>
        </p>
        {isMine && <UndoButton onClick={undo} />}
      </div>
      <Feedback decision={held} />
    </Notice>
  );
}
