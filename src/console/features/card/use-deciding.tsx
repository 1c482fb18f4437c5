import { useEffect, useState } from 'react';
import type { Approval } from '#core/approval.ts';
import { SECOND } from '#core/time.ts';
import { useOffline } from '#console/data/live.ts';
import { useMe } from '#console/data/me.ts';
import { useOwnDecisions } from '#console/data/own-decisions.ts';
import { sendDecision, type Choice } from '#console/deciding/send-decision.tsx';
import { showToast } from '#console/ui/toasts.tsx';
import { ConfirmChoice, needsConfirming } from './confirm-choice.tsx';

/** After someone else's edit lands on an open card, a key that was already on its way must not approve it. */
const READING_MS = 2 * SECOND;

export type Deciding = ReturnType<typeof useDeciding>;

export function useDeciding(
  approval: Approval,
  onDecided: ((id: string) => void) | undefined,
  deliver = sendDecision,
) {
  const { id, revision, held } = approval;
  const isSending = useOwnDecisions(({ sending }) => sending.has(id));

  // The card shows a held edit. When that is taken back, the arguments change and the revision does not.
  const [heldEdit, setHeldEdit] = useState<Approval['held']>();
  if (held?.edited_args && held.at !== heldEdit?.at) setHeldEdit(held);
  const withdrawn = heldEdit && heldEdit.revision > revision && !held?.edited_args ? heldEdit : undefined;
  const version = withdrawn?.at ?? revision;

  const [opened] = useState(version);
  const [shownLongEnough, setShownLongEnough] = useState(version);
  useEffect(() => {
    if (version === opened) return;
    const timer = setTimeout(() => setShownLongEnough(version), READING_MS);
    return () => clearTimeout(timer);
  }, [version, opened]);
  const editor = withdrawn ?? approval.decisions.findLast(({ action }) => action === 'edit');
  const editedWhileOpen = useMe()?.person_id !== editor?.person_id && version !== opened;
  const isUnread = editedWhileOpen && shownLongEnough !== version;

  async function send(seen: Approval, choice: Choice) {
    // The errors of an edit belong at its fields, and offline each next decision would fail too.
    const waits = choice.action === 'edit' || useOffline.getState();
    if (!waits) onDecided?.(id);
    if ((await deliver(seen, choice)) && waits) onDecided?.(id);
  }

  const [asking, setAsking] = useState<{ seen: Approval; choice: Choice }>();
  function decide(choice: Choice): void {
    if (isSending) return;
    if (isUnread && (choice.action === 'approve' || choice.action === 'edit'))
      showToast({ kind: 'info', text: 'Not approved: the arguments have just changed. Read them first.' });
    else if (needsConfirming(approval, choice)) setAsking({ seen: approval, choice });
    else void send(approval, choice);
  }

  const confirmation = asking && (
    <ConfirmChoice
      approval={asking.seen}
      choice={asking.choice}
      onConfirm={(choice) => void send(asking.seen, choice)}
      onDismiss={() => setAsking(undefined)}
    />
  );
  return { decide, confirmation, isSending, isUnread, editedWhileOpen };
}
