import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import type { ComponentType } from 'react';
import { Link, Navigate, useMatch } from 'react-router';
import type { GroupKey, Groups } from '#api/approvals/overview.ts';
import { counted, formatNumber } from '#core/text/counted.ts';
import { oneLine } from '#core/text/invisible.ts';
import { useCommand } from '#console/data/commands.ts';
import { get } from '#console/data/http.ts';
import { eventsAbout } from '#console/data/live-on.ts';
import type { CardProps } from '#console/deciding/card-props.ts';
import { Countdown } from '#console/deciding/countdown.tsx';
import { RiskBadge } from '#console/ui/approval-badges.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { useChangeAddress, type Address } from '../address.ts';
import { EmptyList } from '../empty-list.tsx';
import { ListHeader } from '../list-header.tsx';
import { DetailPane, ListPane, useHasTwoPanes } from '../panes.tsx';
import { GroupDetail } from './group-detail.tsx';

interface Props {
  address: Address;
  by: GroupKey;
  Card: ComponentType<CardProps>;
}

export function GroupView({ address, by, Card }: Props) {
  const query = useQuery({
    queryKey: ['approvals', 'groups', address.listKey, by],
    queryFn: () => get<Groups>('/v1/approvals/groups', { ...address.filter, by }),
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { liveOn: eventsAbout('approval') },
  });
  const groups = query.isPlaceholderData ? [] : (query.data?.items ?? []);
  const opened = address.params.in;

  const change = useChangeAddress(address);
  const move = (by: 1 | -1) => () => {
    const next = groups[Math.max(0, groups.findIndex(({ key }) => key === opened) + by)];
    if (next) change({ in: next.key }, { replace: true });
  };
  useCommand('next', move(1));
  useCommand('previous', move(-1));

  // The first group goes into the URL, so that a change in their order cannot swap the table.
  const first = useHasTwoPanes() && opened === undefined ? groups[0] : undefined;
  const linkedId = useMatch('/approvals/:id')?.params.id;
  return (
    <>
      {first && !linkedId && <Navigate replace to={address.pathWith({ in: first.key })} />}
      <ListPane>
        <ListHeader address={address} total={query.data?.total} noun="group" />
        <Loaded query={query}>
          {({ items, total }) =>
            total === 0 ? (
              <EmptyList address={address} />
            ) : (
              <ul aria-label="Groups" className="relative min-h-0 flex-1 basis-0 overflow-y-auto">
                {items.map((group) => (
                  <GroupRow
                    key={group.key}
                    group={group}
                    by={by}
                    to={address.pathWith({ in: group.key })}
                    isOpen={group.key === opened}
                  />
                ))}
                {total > items.length && (
                  <li className="p-4 text-center text-ink-faint">
                    These are the {items.length} largest groups.
                  </li>
                )}
              </ul>
            )
          }
        </Loaded>
      </ListPane>
      <DetailPane
        isOpen={Boolean(linkedId ?? opened)}
        back={{ to: address.pathWith({ in: undefined }), label: 'Groups' }}
      >
        {linkedId ? (
          <Card key={linkedId} id={linkedId} takesFocus />
        ) : (
          opened && (
            <GroupDetail
              key={address.listKey + by + opened}
              address={address}
              by={by}
              name={opened}
              Card={Card}
            />
          )
        )}
      </DetailPane>
    </>
  );
}

interface RowProps {
  group: Groups['items'][number];
  by: GroupKey;
  to: string;
  isOpen: boolean;
}

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}

function GroupRow({ group, by, to, isOpen }: RowProps) {
  const { key, count, tool_count, sample } = group;
  const tools = tool_count > 1 ? counted(tool_count, 'tool') : sample.display_name;
  const [title, detail] = {
    tool: [sample.display_name, key === sample.display_name ? '' : key],
    agent_id: [key, tools],
    run_id: [`Run of ${sample.agent_id}`, tools],
  }[by];
  return (
    <li ref={isOpen ? reveal : undefined}>
      <Link
        to={to}
        aria-current={isOpen || undefined}
        className={clsx(
          'flex h-15 items-center gap-3 border-b pr-3 pl-4 -outline-offset-2',
          isOpen ? 'bg-accent-soft shadow-[inset_2px_0_var(--color-accent-fill)]' : 'hover:bg-sunken',
        )}
      >
        <span className="grid h-8 min-w-8 place-items-center rounded-md border bg-surface px-1.5 font-semibold">
          {formatNumber(count)}
        </span>
        <span className="flex min-w-0 flex-1 flex-col gap-0.5">
          <span className="truncate font-medium">{oneLine(title ?? '', 100)}</span>
          <span className="truncate text-xs text-ink-soft">{oneLine(detail ?? '', 100)}</span>
        </span>
        <span className="flex flex-col items-end gap-0.5 text-xs text-ink-faint">
          <RiskBadge risk={group.risk} />
          <Countdown of={group} />
        </span>
      </Link>
    </li>
  );
}
