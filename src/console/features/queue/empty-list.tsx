import { useQuery } from '@tanstack/react-query';
import { CheckCheck, History, SearchX } from 'lucide-react';
import { Link } from 'react-router';
import type { Page } from '#core/fields.ts';
import { get } from '#console/data/http.ts';
import { useMe } from '#console/data/me.ts';
import { useSummary } from '#console/data/summary.ts';
import { useHasRole } from '#console/data/use-role.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { EmptyState } from '#console/ui/states.tsx';
import { UNNARROWED, type Address, type View } from './address.ts';

const NOTHING: Record<View, string> = {
  mine: 'Nothing is waiting for you',
  waiting: 'Nothing is waiting on others',
  escalated: 'Nothing has escalated',
  all: 'Nothing is pending',
};

/** On a server that no agent has used yet, for someone who can make it a key. */
function useNeedsFirstAgent(): boolean {
  const isServer = useMe()?.host === 'server';
  const enabled = useHasRole('admin') && isServer;
  const { data } = useQuery({
    queryKey: ['any-run'],
    queryFn: () => get<Page<unknown>>('/v1/runs', { limit: 1 }),
    enabled,
    gcTime: 0,
  });
  return enabled && data?.items.length === 0;
}

export function EmptyList({ address }: { address: Address }) {
  const waiting = useSummary()?.counts.waiting;
  const needsFirstAgent = useNeedsFirstAgent();
  const link = (to: string, label: string) => (
    <Link to={to} className={buttonClass()}>
      {label}
    </Link>
  );

  if (address.isNarrowed) {
    return (
      <EmptyState
        icon={SearchX}
        title="Nothing matches"
        action={link(address.pathWith(UNNARROWED), 'Clear the search and filters')}
      >
        A search matches the beginnings of words in the tool, the agent and the arguments.
      </EmptyState>
    );
  }
  if (!address.view) {
    return (
      <EmptyState icon={History} title="Nothing here yet">
        Requests come here once they are decided, expire or are cancelled.
      </EmptyState>
    );
  }
  const toOthers =
    address.view === 'mine' && waiting
      ? link(address.pathWith({ view: 'waiting' }), `See ${waiting} waiting on others`)
      : undefined;
  const toKeys = needsFirstAgent && link('/keys', 'Make a key for your first agent');
  return (
    <EmptyState icon={CheckCheck} title={NOTHING[address.view]} action={toOthers ?? toKeys}>
      When an agent needs an approval, it appears here by itself.
    </EmptyState>
  );
}
