import { Link, useLocation } from 'react-router';
import { CountersignError } from '#core/answer.ts';
import type { Approval, DecisionRequest } from '#core/approval.ts';
import { messageOf } from '#core/text/message-of.ts';
import { SECOND } from '#core/time.ts';
import { approvalPath } from '#console/data/approvals.ts';
import { changeDraft, takeDraft, useDrafts } from '#console/data/drafts.ts';
import { codeOf, request } from '#console/data/http.ts';
import { noteAnswer, noteSending, useOwnDecisions } from '#console/data/own-decisions.ts';
import { usePreferences } from '#console/data/preferences.ts';
import { refresh } from '#console/data/refresh.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { dismissToast, showToast } from '#console/ui/toasts.tsx';
import { offerUndo, takeBack, undo, UndoButton } from './undo.tsx';
import { DECISION_TOAST, nameOf, VERBS } from './wording.ts';

export type Choice = Omit<DecisionRequest, 'revision' | 'hold_seconds'>;

let latest: Approval | undefined;

/** Decides on exactly the revision that `seen` has. True once the backend has accepted it. */
export async function sendDecision(seen: Approval, choice: Choice): Promise<boolean> {
  const { id, revision } = seen;
  if (useOwnDecisions.getState().sending.has(id)) return false;
  const hold_seconds = usePreferences.getState().holdSeconds;
  const draft = useDrafts.getState()[id];
  const verb = VERBS[choice.action];

  latest = seen;
  noteSending(id, true);
  dismissToast(id);
  showToast({ key: DECISION_TOAST, kind: 'busy', text: `${verb.doing} ${nameOf(seen)}…` });
  const sent = request<Approval>('POST', `/v1${approvalPath(id)}/decision`, {
    ...choice,
    revision,
    hold_seconds,
  });

  // Offered before the answer is in, so that a quick `u` never takes back the decision before this one.
  const step = () =>
    sent.then(
      (held) => takeBack(held, draft),
      () => {},
    );
  const withdrawUndo = offerUndo(step);
  try {
    const approval = await sent;
    noteAnswer(approval);
    takeDraft(id);
    if (approval.held) setTimeout(withdrawUndo, hold_seconds * SECOND);
    else withdrawUndo();
    if (latest === seen) {
      showToast({
        key: DECISION_TOAST,
        kind: 'done',
        text: `${verb.done} ${nameOf(seen)}.`,
        seconds: hold_seconds || undefined,
        actions: (
          <>
            {approval.held && <UndoButton onClick={() => undo(step)} />}
            <ViewLink id={id} />
          </>
        ),
      });
    }
    return true;
  } catch (error) {
    withdrawUndo();
    if (latest === seen) dismissToast(DECISION_TOAST);
    reportFailure(seen, error);
    refresh();
    return false;
  } finally {
    noteSending(id, false);
  }
}

function reportFailure(seen: Approval, error: unknown): void {
  const { id } = seen;
  const code = codeOf(error);
  const about = { key: id, actions: <ViewLink id={id} /> };
  // Someone else being quicker is no fault.
  if (code === 'ALREADY_DECIDED' || code === 'DECISION_HELD')
    return showToast({ ...about, kind: 'info', text: `${nameOf(seen)}: ${messageOf(error)}`, seconds: 10 });

  const outcome = code === 'UNREACHABLE' ? 'may not have been recorded' : 'was not recorded';
  const errors = (error instanceof CountersignError && error.problem?.errors) || [];
  changeDraft(id, { failure: { message: `Your decision ${outcome}. ${messageOf(error)}`, errors } });
  showToast({ ...about, kind: 'failed', text: `Your decision on ${nameOf(seen)} ${outcome}.` });
}

function ViewLink({ id }: { id: string }) {
  const { pathname, search } = useLocation();
  const inQueue = pathname === '/' || pathname.startsWith('/approvals/');
  return (
    <Link
      to={approvalPath(id) + (inQueue ? search : '')}
      className={buttonClass({ variant: 'ghost', size: 'sm' })}
    >
      View
    </Link>
  );
}
