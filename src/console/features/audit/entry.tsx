import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { LoggedEvent } from '#core/event.ts';
import { formatNumber } from '#core/text/counted.ts';
import { JsonValue } from '#console/arguments/json-value.tsx';
import { buttonClass } from '#console/ui/button.tsx';
import { ExactTime } from '#console/ui/exact-time.tsx';
import { Name } from '#console/ui/name.tsx';
import { fullTime } from '#console/ui/time.tsx';
import { describeEvent } from './describe-event.ts';

export function Entry({ event, onOpen }: { event: LoggedEvent; onOpen: () => void }) {
  const [open, setOpen] = useState(false);
  return (
    <li data-seq={event.seq}>
      <button
        type="button"
        data-row
        aria-expanded={open}
        className="group flex w-full items-center gap-x-3 gap-y-0.5 rounded-lg px-3 py-2 text-left -outline-offset-2 hover:rounded-none hover:bg-sunken max-md:flex-wrap"
        onClick={() => {
          if (!open) onOpen();
          setOpen(!open);
        }}
      >
        <ChevronRight className="-mr-1 text-ink-faint group-aria-expanded:rotate-90 max-md:hidden" />
        <ExactTime at={event.at} className="shrink-0 text-ink-faint max-md:order-1 md:w-30" />
        <span className="truncate max-md:order-2 max-md:max-w-2/5 md:w-36 md:shrink-0">
          {event.principal_name}
        </span>
        <Name className="shrink-0 font-medium max-md:basis-1/2 max-md:grow md:w-40">{event.action}</Name>
        <span className="min-w-0 flex-1 truncate text-ink-faint max-md:order-3 max-md:basis-1/2">
          {event.tool && <Name className="mr-2 text-ink-soft">{event.tool}</Name>} {describeEvent(event)}
        </span>
      </button>
      {open && <Details event={event} />}
    </li>
  );
}

function Details({ event: { seq, at, principal, data, hash, run_id, approval_id } }: { event: LoggedEvent }) {
  return (
    <div className="flex flex-col gap-3 px-3 pt-2 pb-3 md:pl-9">
      {Object.keys(data).length > 0 && (
        <div className="overflow-x-auto rounded-md border px-3 py-1">
          <JsonValue value={data} />
        </div>
      )}
      <p className="text-xs text-ink-faint">
        Entry {formatNumber(seq)}, by <Name>{principal}</Name> on {fullTime(at)}. Hash <Name>{hash}</Name>
      </p>
      <div className="flex gap-2 empty:hidden">
        {approval_id && (
          <Link to={`/approvals/${approval_id}`} className={buttonClass({ size: 'sm' })}>
            Open request
          </Link>
        )}
        {run_id && (
          <Link to={`/runs/${run_id}`} className={buttonClass({ size: 'sm' })}>
            Open run
          </Link>
        )}
      </div>
    </div>
  );
}
