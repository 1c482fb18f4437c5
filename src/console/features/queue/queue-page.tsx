import type { ComponentType } from 'react';
import type { CardProps } from '#console/deciding/card-props.ts';
import { lazy } from '#console/ui/lazy.tsx';
import { useAddress, type Address } from './address.ts';
import { BulkBar } from './bulk/bulk-bar.tsx';
import { ListView } from './list-view.tsx';
import { QUEUE_GRID } from './panes.tsx';
import { useRows } from './use-rows.ts';
import { Toolbar } from './toolbar.tsx';

const GroupView = lazy(async () => (await import('./groups/group-view.tsx')).GroupView);

interface Props {
  Card: ComponentType<CardProps>;
}

/** The inbox and the history: one list beside one card. */
export function QueuePage({ Card }: Props) {
  const address = useAddress();
  return (
    <div className={QUEUE_GRID}>
      <Toolbar address={address} />
      {address.groupBy ? (
        <GroupView address={address} by={address.groupBy} Card={Card} />
      ) : (
        <Ungrouped address={address} Card={Card} />
      )}
      <BulkBar />
    </div>
  );
}

/** The old list stays until the new one is there, and only then is the card let go. */
function Ungrouped({ address, Card }: Props & { address: Address }) {
  const list = useRows(address);
  return <ListView key={list.data?.listKey ?? address.listKey} address={address} list={list} Card={Card} />;
}
