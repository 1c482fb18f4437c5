import { useQuery } from '@tanstack/react-query';
import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Timeline, TimelineStep } from '#api/runs/timeline.ts';
import type { JsonObject } from '#core/json/value.ts';
import { keyArguments } from '#core/schema/key-arguments.ts';
import { ArgumentsReview } from '#console/arguments/arguments-review.tsx';
import { get } from '#console/data/http.ts';
import { StatusBadge } from '#console/ui/approval-badges.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { buttonClass } from '#console/ui/button.tsx';
import { Name } from '#console/ui/name.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Moment } from './moment.tsx';
import { momentsOf } from './moments.tsx';

function gistOf(args: JsonObject): string {
  return keyArguments(null, args, 3)
    .map(({ text }) => text)
    .join(' · ');
}

export function CallStep({ runId, step: listed }: { runId: string; step: TimelineStep }) {
  const [open, setOpen] = useState(false);
  const { tool_call_id } = listed;
  // The timeline leaves large values out.
  const isLarge = listed.args === undefined;
  const whole = useQuery({
    queryKey: ['call', runId, tool_call_id],
    queryFn: async () => (await get<Timeline>(`/v1/runs/${runId}/timeline`, { tool_call_id })).items[0],
    enabled: open && isLarge,
    meta: { liveOn: (event) => event.run_id === runId },
  });
  const step = (open && isLarge && whole.data) || listed;
  const { status, approval } = step;
  const moments = momentsOf(step);

  return (
    <article aria-label={step.tool} className="rounded-lg border">
      <div className="flex items-center gap-2 pr-2">
        <button
          type="button"
          data-row
          aria-expanded={open}
          className="group flex min-h-10 min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1 rounded-lg px-3 py-2 text-left -outline-offset-2"
          onClick={() => setOpen(!open)}
        >
          <ChevronRight className="mx-0.5 text-ink-faint group-aria-expanded:rotate-90" />
          <Name className="font-medium">{step.tool}</Name>
          {status === 'allowed' ? (
            <Badge>{step.grant_id ? 'Granted' : 'Ran freely'}</Badge>
          ) : status === 'denied' ? (
            <Badge tone="danger">Denied</Badge>
          ) : (
            <StatusBadge status={status} />
          )}
          <span className="min-w-0 flex-1 basis-24 truncate text-ink-faint group-hover:text-ink">
            {listed.args ? gistOf(listed.args) : 'Large values. Open to load them'}
          </span>
        </button>
        {approval && (
          <Link
            to={`/approvals/${approval.id}`}
            className={buttonClass({ variant: status === 'pending' ? 'primary' : 'ghost', size: 'sm' })}
          >
            Open request
          </Link>
        )}
      </div>
      {open && (
        <div className="px-3 pb-3">
          <Loaded query={{ ...whole, data: step.args }}>
            {(args) => <ArgumentsReview schema={null} args={args} />}
          </Loaded>
        </div>
      )}
      {moments.length > 0 && (
        <ol className="flex flex-col gap-2.5 border-t p-3">
          {moments.map((moment, at) => (
            <li key={at}>
              <Moment {...moment} />
            </li>
          ))}
        </ol>
      )}
    </article>
  );
}
