import { useQuery } from '@tanstack/react-query';
import { CheckCheck, X } from 'lucide-react';
import { useEffect, useMemo, useState, type ComponentType } from 'react';
import type { Listed } from '#api/approvals/list.ts';
import type { GroupKey } from '#api/approvals/overview.ts';
import { LIMITS } from '#core/limits.ts';
import { counted, formatNumber } from '#core/text/counted.ts';
import { oneLine } from '#core/text/invisible.ts';
import { useCommand } from '#console/data/commands.ts';
import type { CardProps } from '#console/deciding/card-props.ts';
import { Button, IconButton } from '#console/ui/button.tsx';
import { Modal } from '#console/ui/dialog.tsx';
import { KeyHint } from '#console/ui/kbd.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { EmptyState, Loaded } from '#console/ui/states.tsx';
import type { Address } from '../address.ts';
import { choose, clearSelection, unchoose, useSelection } from '../bulk/selection.ts';
import { sliceQuery } from '../use-rows.ts';
import { chosenOf, ComparisonTable } from './comparison-table.tsx';
import { compare } from './comparison.ts';

interface Props {
  address: Address;
  by: GroupKey;
  name: string;
  Card: ComponentType<CardProps>;
}

export function GroupDetail({ address, by, name, Card }: Props) {
  const members = { filter: { ...address.filter, [by]: name }, sort: undefined };
  const query = useQuery(sliceQuery(members, `${address.listKey} ${by} ${name}`, 0, LIMITS.pageSize));
  const [reading, setReading] = useState<string>();
  const stopReading = () => setReading(undefined);
  return (
    <>
      <Loaded query={query}>
        {({ items, total }) => <Members items={items} total={total} onRead={setReading} />}
      </Loaded>
      {reading && (
        <Modal aria-label="Request" onDismiss={stopReading} className="h-[82dvh] max-w-3xl">
          <IconButton label="Close" className="mt-2 mr-2 -mb-3 self-end" onClick={stopReading}>
            <X />
          </IconButton>
          <Card key={reading} id={reading} readOnly />
        </Modal>
      )}
    </>
  );
}

function Members({ items, total, onRead }: { items: Listed[]; total: number; onRead: (id: string) => void }) {
  const tooLarge = items.filter(({ abridged }) => abridged).length;
  const comparisons = useMemo(() => {
    const comparable = items.filter(({ abridged }) => !abridged);
    return [...Map.groupBy(comparable, ({ tool }) => tool).values()].map(compare);
  }, [items]);
  const decidable = useMemo(() => comparisons.flatMap(chosenOf), [comparisons]);

  // What arrives after the table has opened is not ticked.
  const [onOpening] = useState(decidable);
  useEffect(() => {
    choose(onOpening);
    return clearSelection;
  }, [onOpening]);

  const odd = decidable.filter(({ isOdd }) => isOdd).map(({ id }) => id);
  const isOddTicked = useSelection(({ chosen }) => odd.some((id) => chosen.has(id)));
  useCommand('select', isOddTicked && (() => unchoose(odd)));
  useCommand('selectAll', () => choose(decidable));

  if (total === 0) return <EmptyState icon={CheckCheck} title="Nothing is left in this group" />;
  return (
    <div className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto px-4 pt-4 pb-8 *:shrink-0 md:px-6">
      {odd.length > 0 && (
        <Notice tone="warn" className="items-center">
          <div className="flex min-h-7 flex-wrap items-center justify-between gap-2">
            {counted(odd.length, 'request')} {odd.length === 1 ? 'stands' : 'stand'} out from the rest.
            {isOddTicked && (
              <Button size="sm" onClick={() => unchoose(odd)}>
                Untick {odd.length === 1 ? 'it' : 'them'}
                <KeyHint keys="X" />
              </Button>
            )}
          </div>
        </Notice>
      )}
      {total > items.length && (
        <Notice>
          These are the {items.length} most urgent of {formatNumber(total)}. The others follow as you decide.
        </Notice>
      )}
      {tooLarge > 0 && (
        <Notice>
          Too large for a table: {counted(tooLarge, 'request')}. Ungroup to read and decide those.
        </Notice>
      )}
      {comparisons.map((comparison) => {
        const { tool = '', display_name = '' } = comparison.approvals[0] ?? {};
        return (
          <div key={tool} className="flex flex-col gap-3 pb-3">
            <h2 className="text-xl font-semibold tracking-tight wrap-anywhere">
              {oneLine(display_name, 100)}{' '}
              <span className="ml-1 text-sm font-normal tracking-normal text-ink-faint">
                {tool !== display_name && (
                  <>
                    <span className="font-mono">{oneLine(tool, 100)}</span> ·{' '}
                  </>
                )}
                {counted(comparison.approvals.length, 'request')}
              </span>
            </h2>
            <ComparisonTable comparison={comparison} onRead={onRead} />
          </div>
        );
      })}
    </div>
  );
}
