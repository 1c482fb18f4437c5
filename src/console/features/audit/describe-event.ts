import type { LoggedEvent } from '#core/event.ts';
import { isObject, type Json } from '#core/json/value.ts';
import { oneLine } from '#core/text/invisible.ts';
import { PAST_TENSE } from '#console/deciding/past-tense.ts';

const DECISIONS = new Map(Object.entries(PAST_TENSE));

const text = (value: Json | undefined) => (typeof value === 'string' ? value : '');

function nameOf(record: Json | undefined): string {
  return isObject(record) ? text(record.name) || text(record.agent_id) || text(record.id) : '';
}

function gistOf({ action, data }: LoggedEvent): string {
  switch (action) {
    case 'approval.decide':
      return [DECISIONS.get(text(data.action)), text(data.feedback)].filter(Boolean).join(': ');
    case 'approval.held':
    case 'approval.undone':
      return DECISIONS.get(text(data.action)) ?? '';
    case 'approval.escalated':
      return `to ${text(data.assignee_role)}`;
    case 'approval.resolved':
      return text(data.status).replace('rejected', 'declined');
    case 'call.finished':
      return data.ok ? 'succeeded' : 'failed';
    case 'tool.updated':
      return Array.isArray(data.loosened) ? data.loosened.map(text).join(', ') : '';
    default: {
      const subject =
        nameOf(data.policy ?? data.agent ?? data.grant) || text(data.email ?? data.name ?? data.agent_id);
      return [subject, text(data.role ?? data.error_code)].filter(Boolean).join(', ');
    }
  }
}

/** A few words from an entry's data, to go beside its action and its tool. */
export function describeEvent(event: LoggedEvent): string {
  const gist = gistOf(event) || (event.tool ? '' : (event.run_id ?? ''));
  return gist === event.tool ? '' : oneLine(gist.replace(/\s+/g, ' '), 200);
}
