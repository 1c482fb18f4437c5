import type { Action, Approval } from '#core/approval.ts';
import { oneLine } from '#core/text/invisible.ts';

/** One toast follows the latest decision, so that a quick reviewer gets no pile of them. */
export const DECISION_TOAST = 'decision';

export const VERBS: Record<Action, { plain: string; doing: string; done: string }> = {
  approve: { plain: 'Approve', doing: 'Approving', done: 'Approved' },
  edit: { plain: 'Edit', doing: 'Sending your edit of', done: 'Edited and approved' },
  reject: { plain: 'Decline', doing: 'Declining', done: 'Declined' },
  respond: { plain: 'Respond', doing: 'Responding to', done: 'Responded to' },
  cancel: { plain: 'Cancel the run', doing: 'Cancelling the run of', done: 'Cancelled the run of' },
};

export function nameOf({ display_name }: Pick<Approval, 'display_name'>): string {
  return `“${oneLine(display_name, 60)}”`;
}
