import { CheckCheck, History, SearchX } from 'lucide-react';
import { Link } from 'react-router';
import { useSummary } from '#console/data/summary.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { EmptyState } from '#console/ui/states.tsx';
import { UNNARROWED, type Address, type View } from './address.ts';

const NOTHING: Record<View, string> = {
  mine: 'Nothing is waiting for you',
  waiting: 'Nothing is waiting on others',
  escalated: 'Nothing has escalated',
  all: 'Nothing is pending',
};

export function EmptyList({ address }: { address: Address }) {
  const waiting = useSummary()?.counts.waiting;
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
  return (
    <EmptyState icon={CheckCheck} title={NOTHING[address.view]} action={toOthers}>
      When an agent needs an approval, it appears here by itself.
    </EmptyState>
  );
}
