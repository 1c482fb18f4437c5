import { useQuery } from '@tanstack/react-query';
import { Play, ScrollText, X } from 'lucide-react';
import { useState } from 'react';
import type { AuditFacets } from '#api/audit/facets.ts';
import type { LoggedEvent } from '#core/event.ts';
import type { Page as ListPage } from '#core/fields.ts';
import { counted } from '#core/text/counted.ts';
import { isoTime, MINUTE } from '#core/time.ts';
import { get } from '#console/data/http.ts';
import { usePages } from '#console/data/pages.ts';
import { Button } from '#console/ui/button.tsx';
import { CopyButton } from '#console/ui/copy-button.tsx';
import { Input } from '#console/ui/field.tsx';
import { FilterSelect } from '#console/ui/filter-select.tsx';
import { Name } from '#console/ui/name.tsx';
import { Page } from '#console/ui/page.tsx';
import { MoreRows, Rows } from '#console/ui/rows.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { useUrlState } from '#console/ui/use-url-state.ts';
import { Entry } from './entry.tsx';
import { ExportButtons } from './export-buttons.tsx';

const NO_FILTER = { principal: '', action: '', tool: '', from: '', to: '', run_id: '' };

export function AuditPage() {
  const [filter, setFilter] = useUrlState('principal', 'action', 'tool', 'from', 'to', 'run_id');
  const [clearings, setClearings] = useState(0);
  // New entries would push the one that is being read off the page.
  const [isReading, setReading] = useState(false);
  const entries = usePages<ListPage<LoggedEvent>>('/v1/audit', filter, { liveOn: () => !isReading });
  function resume() {
    setReading(false);
    void entries.refetch();
  }
  const facets = useQuery({
    queryKey: ['audit-facets'],
    queryFn: () => get<AuditFacets>('/v1/audit/facets'),
  }).data;
  const isFiltered = Object.values(filter).some(Boolean);

  const select = (
    name: keyof typeof filter,
    label: string,
    any: string,
    options: AuditFacets['principals' | 'tools'] = [],
  ) => (
    <FilterSelect
      {...{ label, any, options }}
      value={filter[name]}
      className="max-md:max-w-none max-md:flex-1 max-md:basis-2/5"
      onChange={(value) => setFilter({ [name]: value })}
    />
  );

  return (
    <Page
      title="Audit"
      description={
        <>
          Every request, decision and change of the rules. To check its hash chain, export it unfiltered as
          JSON Lines and run <Name>countersign audit verify</Name> on the file.
        </>
      }
      actions={<ExportButtons filter={filter} />}
    >
      <div key={clearings} role="search" aria-label="Filters" className="flex flex-wrap items-center gap-2">
        {select('principal', 'Person', 'Anyone', facets?.principals)}
        {select('action', 'Action', 'Any action', facets?.actions)}
        {select('tool', 'Tool', 'Any tool', facets?.tools)}
        <TimeFilter label="From" iso={filter.from} onChange={(from) => setFilter({ from })} />
        <TimeFilter label="Before" iso={filter.to} onChange={(to) => setFilter({ to })} />
        {filter.run_id && (
          <Button aria-label={`Stop filtering by ${filter.run_id}`} onClick={() => setFilter({ run_id: '' })}>
            <Name className="max-w-56 truncate">{filter.run_id}</Name>
            <X />
          </Button>
        )}
        {isFiltered && (
          <Button
            variant="ghost"
            onClick={() => {
              setFilter(NO_FILTER);
              setClearings(clearings + 1);
            }}
          >
            Clear
          </Button>
        )}
      </div>
      <Loaded query={entries}>
        {({ items, total }) =>
          items.length === 0 ? (
            <EmptyState
              icon={ScrollText}
              title={isFiltered ? 'No entries match' : 'Nothing has happened yet'}
            >
              Every request, decision and change of the rules is recorded here.
            </EmptyState>
          ) : (
            <div className="flex flex-col gap-1.5">
              <div className="flex min-h-7 flex-wrap items-center justify-between gap-x-4 text-xs text-ink-faint">
                <p role="status">{counted(total, 'entry', 'entries')}</p>
                {isReading && (
                  <Button size="sm" variant="ghost" className="mr-auto" onClick={resume}>
                    <Play />
                    Resume live updates
                  </Button>
                )}
                {facets && <ChainHead {...facets.head} />}
              </div>
              <Rows label="Audit entries">
                {items.map((event) => (
                  <Entry key={event.seq} event={event} onOpen={() => setReading(true)} />
                ))}
              </Rows>
            </div>
          )
        }
      </Loaded>
      <MoreRows query={entries} />
    </Page>
  );
}

/** What a `datetime-local` field shows for an instant. */
function localTime(iso: string): string {
  const date = new Date(iso);
  return Number.isNaN(date.getTime())
    ? ''
    : isoTime(date.getTime() - date.getTimezoneOffset() * MINUTE).slice(0, 16);
}

/** Typed in the reader's time zone, and kept as an instant. It holds its own text, which may be half typed. */
function TimeFilter({
  label,
  iso,
  onChange,
}: {
  label: string;
  iso: string;
  onChange: (iso: string) => void;
}) {
  const [typed, setTyped] = useState(localTime(iso));
  return (
    <label className="flex items-center gap-2 text-ink-faint max-md:basis-full md:pl-1">
      <span className="max-md:w-12">{label}</span>
      <Input
        type="datetime-local"
        max="9999-12-31T23:59"
        className="flex-1"
        value={typed}
        onChange={({ target: { value } }) => {
          setTyped(value);
          onChange(value && new Date(value).toISOString());
        }}
      />
    </label>
  );
}

function ChainHead({ seq, hash }: AuditFacets['head']) {
  return (
    <p className="flex items-center gap-1">
      The hash chain ends at <Name>{`${seq}:${hash.slice(0, 12)}…`}</Name>
      <CopyButton
        label="Copy it, to keep as an anchor for countersign audit verify"
        text={() => `${seq}:${hash}`}
      />
    </p>
  );
}
