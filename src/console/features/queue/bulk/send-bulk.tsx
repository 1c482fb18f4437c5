import { create } from 'zustand';
import type { BulkRequest, BulkResult } from '#core/approval.ts';
import { chunksOf } from '#core/chunks.ts';
import { LIMITS } from '#core/limits.ts';
import { counted, formatNumber } from '#core/text/counted.ts';
import { messageOf } from '#core/text/message-of.ts';
import { SECOND } from '#core/time.ts';
import { codeOf, request } from '#console/data/http.ts';
import { usePreferences } from '#console/data/preferences.ts';
import { queryClient } from '#console/data/query-client.ts';
import { useGeneration } from '#console/data/restart.ts';
import { offerUndo, undo, UndoButton } from '#console/deciding/undo.tsx';
import { DECISION_TOAST, VERBS } from '#console/deciding/wording.ts';
import { showToast } from '#console/ui/toasts.tsx';
import { unchoose, useSelection, type Chosen } from './selection.ts';

export interface Progress {
  action: BulkRequest['action'];
  sent: number;
  total: number;
  stop: () => void;
}

export const useBulkProgress = create<Progress | undefined>(() => undefined);

/** Sends the chosen requests in chunks. Each one that fails stays selected, with the reason. */
export async function sendBulk(
  chosen: Chosen[],
  action: BulkRequest['action'],
  feedback?: string,
): Promise<void> {
  const hold_seconds = usePreferences.getState().holdSeconds;
  const sending = new AbortController();
  const stop = () => sending.abort();
  const failures = new Map<string, string>();
  const decided: string[] = [];

  async function sendChunks() {
    for (const chunk of chunksOf(chosen, LIMITS.bulkIds)) {
      if (sending.signal.aborted) return;
      useBulkProgress.setState(
        { action, sent: decided.length + failures.size, total: chosen.length, stop },
        true,
      );
      const ids = chunk.map(({ id }) => id);
      const revisions = Object.fromEntries(chunk.map(({ id, revision }) => [id, revision]));
      try {
        const body = { ids, action, feedback, revisions, hold_seconds } satisfies BulkRequest;
        for (const { id, ok, detail = '' } of (
          await request<BulkResult>('POST', '/v1/approvals/bulk-decision', body)
        ).results) {
          if (ok) decided.push(id);
          else failures.set(id, detail);
        }
      } catch (error) {
        const doubt = codeOf(error) === 'UNREACHABLE' ? ' It may still have recorded your decision.' : '';
        for (const id of ids) failures.set(id, messageOf(error) + doubt);
        return;
      }
    }
  }

  // The chunks that are not sent yet would be lost with the tab, and must not go out as someone else.
  addEventListener('beforeunload', (event) => event.preventDefault(), { signal: sending.signal });
  const unsubscribe = useGeneration.subscribe(stop);
  const sent = sendChunks();
  const step = async () => {
    stop();
    await sent;
    await takeBackAll(decided);
  };
  const withdrawUndo = offerUndo(step);
  await sent;
  stop();
  unsubscribe();
  const canUndo = hold_seconds > 0 && decided.length > 0;
  setTimeout(withdrawUndo, canUndo ? hold_seconds * SECOND : 0);

  const left = chosen.length - decided.length;
  showToast({
    key: DECISION_TOAST,
    kind: left > 0 ? 'info' : 'done',
    text: `${VERBS[action].done} ${counted(decided.length, 'request')}.${left > 0 ? ` ${formatNumber(left)} left selected.` : ''}`,
    seconds: hold_seconds || undefined,
    actions: canUndo && <UndoButton onClick={() => undo(step)} />,
  });
  // The keys go back to the list only once it no longer shows what was decided.
  await queryClient.invalidateQueries({ queryKey: ['approvals'] });
  useSelection.setState(({ finished }) => ({ failures, finished: finished + 1 }));
  unchoose(decided);
  useBulkProgress.setState(undefined, true);
}

/** The newest first, since the oldest may have taken effect. */
async function takeBackAll(ids: string[]): Promise<void> {
  let undone = 0;
  let reason = 'The others had already taken effect.';
  try {
    for (const chunk of chunksOf(ids.toReversed(), LIMITS.bulkIds)) {
      const { results } = await request<BulkResult>('POST', '/v1/approvals/bulk-undo', { ids: chunk });
      undone += results.filter(({ ok }) => ok).length;
    }
  } catch (error) {
    reason = messageOf(error);
  }
  showToast(
    undone === ids.length
      ? { key: DECISION_TOAST, kind: 'info', text: `Undone. ${counted(undone, 'request')} pending again.` }
      : {
          key: DECISION_TOAST,
          kind: 'failed',
          text: `Undid ${undone} of ${counted(ids.length, 'decision')}. ${reason}`,
        },
  );
}
