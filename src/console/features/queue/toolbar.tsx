import { clsx } from 'clsx';
import { ListFilter, X } from 'lucide-react';
import { memo } from 'react';
import { Link } from 'react-router';
import { formatNumber } from '#core/text/counted.ts';
import { oneLine } from '#core/text/invisible.ts';
import { useSummary } from '#console/data/summary.ts';
import { STATUS_LOOKS } from '#console/ui/approval-badges.tsx';
import { Button } from '#console/ui/button.tsx';
import { lazy } from '#console/ui/lazy.tsx';
import { Popover } from '#console/ui/popover.tsx';
import { useChangeAddress, VIEWS, type Address, type View } from './address.ts';
import { COVERABLE } from './panes.tsx';
import { SearchBox } from './search-box.tsx';

const Filters = lazy(async () => (await import('./filters.tsx')).Filters);

const FILTER_NAMES = { risk: 'Risk', agent_id: 'Agent', tool: 'Tool', run_id: 'Run' } as const;
const { pending: _, ...ENDINGS } = STATUS_LOOKS;
const OUTCOMES = { decided: { label: 'All' }, ...ENDINGS };

export const Toolbar = memo(function Toolbar({ address }: { address: Address }) {
  const change = useChangeAddress(address);
  const { params } = address;
  const active = (Object.keys(FILTER_NAMES) as (keyof typeof FILTER_NAMES)[]).filter((name) => params[name]);
  return (
    <div className={clsx(COVERABLE, 'row-start-1 border-b')}>
      <div className="flex h-12 items-center gap-2 pr-3 pl-4 max-md:h-14">
        <h1 className="mr-1 text-base font-semibold">{address.isHistory ? 'History' : 'Inbox'}</h1>
        <SearchBox value={params.q ?? ''} onChange={(q) => change({ q, in: undefined }, { replace: true })} />
        <Popover
          label="Filters"
          side="below-end"
          className="w-72"
          trigger={(trigger) => (
            <Button {...trigger} onPointerEnter={Filters.preload}>
              <ListFilter />
              Filter
            </Button>
          )}
        >
          <Filters address={address} />
        </Popover>
      </div>
      <Tabs address={address} />
      {active.length > 0 && (
        <div className="flex flex-wrap gap-1.5 px-3 pb-2">
          {active.map((name) => (
            <Button
              key={name}
              size="sm"
              className="max-w-full"
              title="Remove this filter"
              onClick={() => change({ [name]: undefined })}
            >
              <span className="truncate">
                {FILTER_NAMES[name]}: {oneLine(params[name] ?? '', 60)}
              </span>
              <X className="size-3!" />
            </Button>
          ))}
        </div>
      )}
    </div>
  );
});

function Tabs({ address }: { address: Address }) {
  const counts = useSummary()?.counts;
  const tabs = address.view
    ? Object.entries(VIEWS).map(([view, label]) => ({
        label,
        count: counts?.[view as View],
        to: address.pathWith({ view, status: undefined, in: undefined }),
        isCurrent: view === address.view,
      }))
    : Object.entries(OUTCOMES).map(([status, { label }]) => ({
        label,
        count: undefined,
        to: address.pathWith({ status }),
        isCurrent: status === address.params.status,
      }));
  return (
    <nav aria-label="Views" className="flex overflow-x-auto px-2.5 pb-2 [scrollbar-width:none]">
      {tabs.map(({ label, count, to, isCurrent }) => (
        <Link
          key={label}
          to={to}
          aria-current={isCurrent ? 'page' : undefined}
          className={clsx(
            'flex h-7 shrink-0 items-center gap-1.5 rounded-md text-xs font-medium -outline-offset-2 max-md:h-9',
            address.view ? 'px-2' : 'px-1.5',
            isCurrent ? 'bg-hover text-ink' : 'text-ink-soft hover:text-ink',
          )}
        >
          {label}
          {count ? <span className="font-normal text-ink-faint">{formatNumber(count)}</span> : null}
        </Link>
      ))}
    </nav>
  );
}
