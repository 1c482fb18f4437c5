import type { Action } from '#core/approval.ts';

/** What a person did, to follow their name in a record. */
export const PAST_TENSE: Record<Action, string> = {
  approve: 'approved',
  edit: 'edited and approved',
  reject: 'declined',
  respond: 'responded',
  cancel: 'cancelled the run',
};
