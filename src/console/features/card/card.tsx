import { useEffect, useRef, useState } from 'react';
import type { Approval } from '#core/approval.ts';
import { currentArgs } from '#core/edit.ts';
import { HUMAN_TASK } from '#core/workflow.ts';
import { useCommand } from '#console/data/commands.ts';
import { changeDraft, useDrafts, type Draft } from '#console/data/drafts.ts';
import type { CardProps } from '#console/deciding/card-props.ts';
import { FeedbackForm } from '#console/deciding/feedback-form.tsx';
import { VERBS } from '#console/deciding/wording.ts';
import { lazy } from '#console/ui/lazy.tsx';
import { ActionBar, SkipButtons } from './action-bar.tsx';
import { CardBody, Reasoning } from './card-body.tsx';
import { CardHeader } from './card-header.tsx';
import { CardNotices } from './card-notices.tsx';
import { useApprovalContext } from './use-approval-context.ts';
import { useDeciding } from './use-deciding.tsx';

const EditPanel = lazy(async () => (await import('#console/arguments/editor/edit-panel.tsx')).EditPanel);

const NO_DRAFT: Draft = {};

type Props = Omit<CardProps, 'id' | 'listed'> & { approval: Approval };

export function Card({ approval, takesFocus, readOnly, onDecided, send }: Props) {
  const { id, allowed_actions } = approval;
  const draft = useDrafts((drafts) => drafts[id]) ?? NO_DRAFT;
  const context = useApprovalContext(approval);
  const deciding = useDeciding(approval, onDecided, send);
  useEffect(() => {
    if (context) EditPanel.preload();
  }, [context]);

  const body = useRef<HTMLDivElement>(null);
  const card = useRef<HTMLElement>(null);
  const [focusOnOpening] = useState(takesFocus);
  useEffect(() => {
    if (focusOnOpening) (body.current ?? card.current)?.focus({ preventScroll: true });
  }, [focusOnOpening]);

  const isTask = approval.tool === HUMAN_TASK && approval.revision === 1;
  const wanted = draft.panel ?? (isTask ? 'edit' : undefined);
  // An open panel outlasts someone else's decision, or the rest of a sentence would be taken for shortcuts.
  const [shown, setShown] = useState<Draft['panel']>();
  const isOffered = wanted && (allowed_actions.includes(wanted) || (shown && shown === draft.panel));
  const panel = isOffered && !readOnly ? wanted : undefined;
  if (panel !== shown) setShown(panel);
  // A panel that is open on arrival leaves the keys to the queue until it is asked for.
  const [focusRequests, setFocusRequests] = useState(0);
  function showPanel(next: Draft['panel']) {
    changeDraft(id, { panel: next });
    setFocusRequests(next ? focusRequests + 1 : 0);
    card.current?.focus();
  }
  const may = (action: NonNullable<Draft['panel']>) =>
    !readOnly && allowed_actions.includes(action) && (() => showPanel(action));
  useCommand('edit', may('edit'));
  useCommand('reject', may('reject'));
  useCommand('respond', may('respond'));
  useCommand('back', panel === 'edit' && !isTask && (() => showPanel(undefined)));

  const notices = (
    <CardNotices
      approval={approval}
      draft={draft}
      isEditing={panel === 'edit'}
      justEdited={deciding.editedWhileOpen}
    />
  );
  return (
    <article
      ref={card}
      data-card-id={id}
      data-status={approval.status}
      // Also while the editor is still loading.
      data-takes-typing={(panel === 'edit' && focusRequests > 0) || undefined}
      aria-labelledby={`${id}-title`}
      tabIndex={-1}
      className="flex min-h-0 min-w-0 flex-1 flex-col outline-none"
    >
      {panel === 'edit' ? (
        <>
          <div className="flex max-h-[40%] shrink-0 flex-col gap-3 overflow-y-auto px-4 pt-4 pb-1 md:px-6">
            <CardHeader approval={approval} context={context} />
            {notices}
            {isTask && <Reasoning approval={approval} />}
          </div>
          <EditPanel
            purpose={isTask ? 'task' : 'edit'}
            schema={approval.requested_action.schema}
            original={currentArgs(approval)}
            draft={draft.edit}
            serverErrors={draft.failure?.errors ?? []}
            submitLabel={isTask ? 'Submit' : 'Approve as edited'}
            focusRequests={focusRequests}
            footerExtra={isTask && <SkipButtons approval={approval} onPanel={showPanel} />}
            onDraftChange={(edit) => changeDraft(id, { edit, panel })}
            onSubmit={(edited_args) => deciding.decide({ action: 'edit', edited_args })}
            onCancel={() => showPanel(undefined)}
          />
        </>
      ) : (
        <>
          <div
            ref={body}
            role="group"
            aria-labelledby={`${id}-title ${id}-facts`}
            // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
            tabIndex={0}
            className="relative min-h-0 flex-1 overflow-y-auto outline-none"
          >
            <div className="flex max-w-4xl flex-col gap-4 px-4 pt-4 pb-8 md:px-6">
              <CardHeader approval={approval} context={context} />
              {notices}
              <CardBody approval={approval} context={context} />
            </div>
          </div>
          {(panel || (approval.status === 'pending' && !readOnly)) && (
            <div className="flex shrink-0 flex-wrap items-center gap-2 border-t px-4 py-3 md:px-6">
              {panel ? (
                <FeedbackForm
                  action={panel}
                  value={draft.feedback ?? ''}
                  submitLabel={VERBS[panel].plain}
                  suggestions={context?.decline_reasons}
                  focusRequests={focusRequests}
                  onChange={(feedback) => changeDraft(id, { feedback })}
                  onSubmit={(feedback) => deciding.decide({ action: panel, feedback })}
                  onCancel={() => showPanel(undefined)}
                />
              ) : (
                <ActionBar approval={approval} deciding={deciding} onPanel={showPanel} />
              )}
            </div>
          )}
        </>
      )}
      {deciding.confirmation}
    </article>
  );
}
