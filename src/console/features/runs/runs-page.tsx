import { Workflow } from 'lucide-react';
import { Link } from 'react-router';
import type { RunList } from '#api/runs/list.ts';
import type { RunStatus } from '#core/run.ts';
import { sum } from '#core/sum.ts';
import { SECOND } from '#core/time.ts';
import { counted } from '#core/text/counted.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import { usePages } from '#console/data/pages.ts';
import { FilterSelect } from '#console/ui/filter-select.tsx';
import { Name } from '#console/ui/name.tsx';
import { Page } from '#console/ui/page.tsx';
import { MoreRows, Row, ROW_LINK, Rows } from '#console/ui/rows.tsx';
import { Segments } from '#console/ui/segments.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { TimeAgo } from '#console/ui/time.tsx';
import { useUrlState } from '#console/ui/use-url-state.ts';
import { RUN_LOOKS, RunBadge } from './run-status.tsx';

// A run that starts, or whose calls all run freely, makes no event.
const FRESHNESS = { liveOn: eventsAbout('run'), pollMs: () => 10 * SECOND };

export function RunsPage() {
  const [filter, setFilter] = useUrlState('status', 'agent_id');
  const runs = usePages<RunList>('/v1/runs', filter, FRESHNESS);
  const counts = runs.data?.counts;
  const statuses = [
    { value: '', label: 'All', count: counts && sum(Object.values(counts)) },
    ...Object.entries(RUN_LOOKS).map(([value, { label }]) => ({
      value,
      label,
      count: counts?.[value as RunStatus],
    })),
  ];

  return (
    <Page title="Runs">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Segments
          label="Status"
          value={filter.status}
          options={statuses}
          onChange={(status) => setFilter({ status })}
        />
        <FilterSelect
          label="Agent"
          any="All agents"
          value={filter.agent_id}
          options={runs.data?.agent_ids ?? []}
          onChange={(agent_id) => setFilter({ agent_id })}
        />
      </div>
      <Loaded query={runs}>
        {({ items, agent_ids }) =>
          items.length === 0 ? (
            <EmptyState icon={Workflow} title={agent_ids.length > 0 ? 'No runs match' : 'No runs yet'}>
              Each piece of an agent’s work shows here, with the calls that it made.
            </EmptyState>
          ) : (
            <Rows label="Runs">
              {items.map((run) => (
                <RunRow key={run.id} run={run} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <MoreRows query={runs} />
    </Page>
  );
}

function RunRow({ run }: { run: RunList['items'][number] }) {
  return (
    <Row data-run-id={run.id} className="max-md:flex-wrap">
      <span className="flex shrink-0 md:w-24">
        <RunBadge status={run.status} />
      </span>
      <Link data-row to={`/runs/${run.id}`} className={`${ROW_LINK} min-w-0 truncate max-md:flex-1 md:w-40`}>
        <Name>{run.agent_id}</Name>
      </Link>
      <span className="min-w-0 flex-1 truncate text-ink-soft max-md:order-last max-md:basis-full">
        <Name>{run.tools.join(', ')}</Name>
      </span>
      <span className="shrink-0 text-ink-faint max-md:hidden">{counted(run.call_count, 'call')}</span>
      <TimeAgo at={run.created_at} className="relative w-22 shrink-0 text-right text-ink-faint" />
    </Row>
  );
}
