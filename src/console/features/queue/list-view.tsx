import { useQueryClient } from '@tanstack/react-query';
import { MousePointerClick } from 'lucide-react';
import { useDeferredValue, useEffect, type ComponentType } from 'react';
import { useNavigate } from 'react-router';
import type { Listed } from '#api/approvals/list.ts';
import { approvalPath, approvalQuery } from '#console/data/approvals.ts';
import { useCommand } from '#console/data/commands.ts';
import type { CardProps } from '#console/deciding/card-props.ts';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import { useStableCallback } from '#console/ui/use-stable-callback.ts';
import type { Address } from './address.ts';
import { useSelection } from './bulk/selection.ts';
import { useSelecting } from './bulk/use-selecting.ts';
import { step } from './cursor.ts';
import { EmptyList } from './empty-list.tsx';
import { ListHeader } from './list-header.tsx';
import { DetailPane, ListPane, useHasTwoPanes } from './panes.tsx';
import { RowList } from './row-list.tsx';
import { Row } from './row.tsx';
import { rowAt } from './rows.ts';
import { useCursor } from './use-cursor.ts';
import type { useRows } from './use-rows.ts';

interface Props {
  address: Address;
  list: ReturnType<typeof useRows>;
  Card: ComponentType<CardProps>;
}

export function ListView({ address, list, Card }: Props) {
  const rows = list.data;
  const hasTwoPanes = useHasTwoPanes();
  const { cursor, setCursor, onDecided } = useCursor({
    rows,
    search: address.search,
    opensFirst: hasTwoPanes,
  });
  const listed = rows?.items.find(({ id }) => id === cursor.id);

  // On a first load the rows do not wait for the card that opens by itself.
  const isCardDue = useDeferredValue(rows !== undefined) || cursor.moves > 0;

  const navigate = useNavigate();
  const open = useStableCallback(({ id }: Listed) => void navigate(approvalPath(id) + address.search));
  const listPath = address.pathWith({});
  useCommand('next', rows && (() => setCursor(step(cursor, rows, 1))));
  useCommand('previous', rows && (() => setCursor(step(cursor, rows, -1))));
  useCommand('back', !hasTwoPanes && cursor.id !== undefined && (() => navigate(listPath)));

  const selecting = useSelecting({ address, rows, cursor, setCursor });
  const hasSelection = useSelection(({ chosen }) => chosen.size > 0);

  const queryClient = useQueryClient();
  const upNext = rows && cursor.index !== undefined ? rowAt(rows, cursor.index + 1) : undefined;
  const largeUpNext = upNext?.abridged && upNext.id;
  useEffect(() => {
    if (largeUpNext) void queryClient.prefetchQuery(approvalQuery(largeUpNext));
  }, [largeUpNext, queryClient]);

  return (
    <>
      <ListPane>
        <ListHeader address={address} total={rows?.total} onSelectAll={selecting.selectAll} />
        <div className="relative flex min-h-0 flex-1 flex-col">
          <Loaded query={list}>
            {(loaded) =>
              loaded.total === 0 ? (
                <EmptyList address={address} />
              ) : (
                <RowList rows={loaded} cursor={cursor} onScrolled={list.loadAround}>
                  {(approval, isTabStop) => (
                    <Row
                      approval={approval}
                      search={address.search}
                      isOpen={approval.id === cursor.id}
                      isTabStop={isTabStop}
                      onOpen={open}
                      onSelect={selecting.toggle}
                    />
                  )}
                </RowList>
              )
            }
          </Loaded>
        </div>
      </ListPane>
      <DetailPane
        isOpen={cursor.id !== undefined}
        back={{ to: listPath, label: address.isHistory ? 'History' : 'Inbox' }}
        position={listed && cursor.index !== undefined ? `${cursor.index + 1} / ${rows?.total}` : undefined}
      >
        {!isCardDue ? null : cursor.id ? (
          <Card
            key={cursor.id}
            id={cursor.id}
            listed={listed}
            takesFocus={cursor.moves > 0}
            readOnly={hasSelection}
            onDecided={onDecided}
          />
        ) : (
          rows !== undefined &&
          rows.total > 0 && (
            <EmptyState icon={MousePointerClick} title="Choose a request">
              Click one, or press J.
            </EmptyState>
          )
        )}
      </DetailPane>
    </>
  );
}
