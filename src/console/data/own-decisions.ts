import { create } from 'zustand';
import type { Approval } from '#core/approval.ts';
import { MINUTE } from '#core/time.ts';
import { approvalQuery } from './approvals.ts';
import { queryClient } from './query-client.ts';
import { resetOnRestart } from './restart.ts';

const MAX_ANSWERS = 100;

interface OwnDecisions {
  sending: ReadonlySet<string>;
  /** The backend's latest answers. Each is newer than a list that was asked for before `at`. */
  answers: ReadonlyMap<string, { approval: Approval; at: number }>;
  /** The request whose decision was last taken back. */
  takenBack?: { id: string };
}

/** What this tab knows ahead of its lists, so that a decided row leaves at once. */
export const useOwnDecisions = resetOnRestart(
  create<OwnDecisions>(() => ({ sending: new Set(), answers: new Map() })),
);

export function noteSending(id: string, isSending: boolean): void {
  const sending = new Set(useOwnDecisions.getState().sending);
  if (isSending) sending.add(id);
  else sending.delete(id);
  useOwnDecisions.setState({ sending });
}

export function noteAnswer(approval: Approval): void {
  const at = performance.now();
  const recent = [...useOwnDecisions.getState().answers].filter(
    ([id, answer]) => id !== approval.id && at - answer.at < MINUTE,
  );
  useOwnDecisions.setState({
    answers: new Map(recent.slice(-MAX_ANSWERS)).set(approval.id, { approval, at }),
  });

  const { queryKey } = approvalQuery(approval.id);
  if (!queryClient.getQueryState(queryKey)) return;
  // A read that is under way may be older than this answer, or newer. The next one settles it.
  queryClient.setQueryData(queryKey, approval);
  void queryClient.invalidateQueries({ queryKey });
}
