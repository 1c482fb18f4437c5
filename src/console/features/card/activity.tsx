import { clsx } from 'clsx';
import type { Action, Scope } from '#core/approval.ts';
import type { LoggedEvent } from '#core/event.ts';
import { LiteralText } from '#console/arguments/literal-text.tsx';
import { VERBS } from '#console/deciding/wording.ts';
import { TimeAgo } from '#console/ui/time.tsx';

interface EventData {
  action?: Action;
  scope?: Scope;
  agent_id?: string;
  assignee_role?: string;
  ok?: boolean;
}

const SCOPES = { once: '', session: ', for the session', always: ', from now on' };

function describe({ action: name, principal_name: who, data }: LoggedEvent): string | undefined {
  const { action = 'approve', scope = 'once', agent_id, assignee_role, ok } = data as EventData;
  return {
    'approval.required': `${agent_id} asked for approval`,
    'approval.decide': `${who} ${VERBS[action].done.toLowerCase()} this${SCOPES[scope]}`,
    'approval.undone': `${who} took a decision back`,
    'approval.escalated': `Escalated to ${assignee_role}s`,
    'approval.expired': 'Expired',
    'call.claimed': 'The agent claimed the approved call',
    'call.finished': ok ? 'The tool ran' : 'The tool ran and failed',
    'run.completed': 'The run completed',
    'run.failed': 'The run failed',
    'run.cancelled': 'The run was cancelled',
  }[name];
}

export function Activity({ events }: { events: LoggedEvent[] }) {
  const entries = events.flatMap((event) => {
    const text = describe(event);
    return text ? { event, text } : [];
  });
  return (
    <ol className="flex flex-col gap-1.5">
      {entries.map(({ event, text }) => (
        <li key={event.seq} className="flex items-baseline gap-2.5">
          <span
            className={clsx(
              'size-1.5 shrink-0 -translate-y-px rounded-full',
              event.action !== 'call.finished' ? 'bg-line-strong' : event.data.ok ? 'bg-ok' : 'bg-danger',
            )}
          />
          <span className="min-w-0 flex-1 wrap-anywhere text-ink-soft">
            <LiteralText text={text} />
          </span>
          <TimeAgo at={event.at} className="shrink-0 text-xs text-ink-faint" />
        </li>
      ))}
    </ol>
  );
}
