import { create } from 'zustand';
import type { Approval } from '#core/approval.ts';
import { messageOf } from '#core/text/message-of.ts';
import { approvalPath } from '#console/data/approvals.ts';
import { changeDraft, type Draft } from '#console/data/drafts.ts';
import { request } from '#console/data/http.ts';
import { noteAnswer, useOwnDecisions } from '#console/data/own-decisions.ts';
import { resetOnRestart } from '#console/data/restart.ts';
import { Button } from '#console/ui/button.tsx';
import { KeyHint } from '#console/ui/kbd.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import { DECISION_TOAST, nameOf } from './wording.ts';

const MAX_STEPS = 50;

type Step = () => Promise<unknown>;

export const useUndoSteps = resetOnRestart(create(() => ({ steps: [] as Step[] })));

/** Makes `step` the next to be undone. Returns the way to withdraw it. */
export function offerUndo(step: Step): () => void {
  useUndoSteps.setState(({ steps }) => ({ steps: [...steps.slice(-MAX_STEPS), step] }));
  return () => withdraw(step);
}

function withdraw(step: Step): void {
  useUndoSteps.setState(({ steps }) => ({ steps: steps.filter((other) => other !== step) }));
}

export function undo(step = useUndoSteps.getState().steps.at(-1)): void {
  if (!step) return showToast({ key: DECISION_TOAST, kind: 'info', text: 'There is nothing left to undo.' });
  withdraw(step);
  void step();
}

export function UndoButton({ onClick }: { onClick: () => void }) {
  return (
    <Button size="sm" onClick={onClick}>
      Undo
      <KeyHint keys="U" />
    </Button>
  );
}

/** Takes back one held decision, and puts back what was typed for it. */
export async function takeBack(approval: Approval, draft?: Draft): Promise<void> {
  const { id } = approval;
  try {
    noteAnswer(await request<Approval>('DELETE', `/v1${approvalPath(id)}/decision`));
    if (draft) changeDraft(id, { ...draft, panel: undefined, failure: undefined });
    useOwnDecisions.setState({ takenBack: { id } });
    showToast({ key: DECISION_TOAST, kind: 'info', text: `Undone. ${nameOf(approval)} is pending again.` });
  } catch (error) {
    showToast({ kind: 'failed', text: `${nameOf(approval)} was not undone. ${messageOf(error)}` });
  }
}
