import { clsx } from 'clsx';
import { PanelRightOpen, TriangleAlert } from 'lucide-react';
import { memo } from 'react';
import type { Json } from '#core/json/value.ts';
import { counted } from '#core/text/counted.ts';
import { oneLine } from '#core/text/invisible.ts';
import { JsonValue } from '#console/arguments/json-value.tsx';
import { isBlockText, isContainer, Scalar } from '#console/arguments/scalar.tsx';
import { Countdown } from '#console/deciding/countdown.tsx';
import { IconButton } from '#console/ui/button.tsx';
import { Table } from '#console/ui/table.tsx';
import { TickAll } from '#console/ui/tick-all.tsx';
import { choose, chosenFrom, unchoose, useSelection, type Chosen } from '../bulk/selection.ts';
import { isOdd, type Comparison } from './comparison.ts';

const CELL_LENGTH = 120;

export function chosenOf(comparison: Comparison): Chosen[] {
  return comparison.approvals.flatMap((approval, row) =>
    approval.allowed_actions.length > 0 ? { ...chosenFrom(approval), isOdd: isOdd(comparison, row) } : [],
  );
}

interface Props {
  comparison: Comparison;
  onRead: (id: string) => void;
}

export function ComparisonTable({ comparison, onRead }: Props) {
  const { approvals, constant, varying } = comparison;
  const oddFirst = [...approvals.keys()].sort(
    (a, b) => Number(isOdd(comparison, b)) - Number(isOdd(comparison, a)),
  );
  return (
    <>
      {constant.length > 0 && (
        <dl
          aria-label="The same in all"
          className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-6 gap-y-1 rounded-lg bg-sunken px-3 py-2.5"
        >
          {constant.map(({ pointer, label, values: [value = null] }) => (
            <div key={pointer} className="contents">
              <dt className="max-w-48 wrap-anywhere text-ink-faint">
                {label}
                {approvals.length > 1 && ', in all'}
              </dt>
              <dd>
                <JsonValue value={value} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      <Table label={`Requests for ${oneLine(approvals[0]?.display_name ?? '', 60)}`}>
        <thead>
          <tr>
            <th className="w-0">
              <TickTable comparison={comparison} />
            </th>
            {varying.map(({ pointer, label }) => (
              <th key={pointer}>{label}</th>
            ))}
            <th className="w-0 text-right">Time left</th>
            <th className="w-0">
              <span className="sr-only">Card</span>
            </th>
          </tr>
        </thead>
        <tbody className="[&_td]:py-1!">
          {oddFirst.map((row) => (
            <TableRow key={approvals[row]?.id} comparison={comparison} row={row} onRead={onRead} />
          ))}
        </tbody>
      </Table>
    </>
  );
}

function TickTable({ comparison }: Pick<Props, 'comparison'>) {
  const all = chosenOf(comparison);
  const ticked = useSelection(({ chosen }) => all.filter(({ id }) => chosen.has(id)).length);
  return (
    <TickAll
      label="Select all in this table"
      className="block size-4"
      ticked={ticked}
      total={all.length}
      onTick={() => choose(all)}
      onUntick={() => unchoose(all.map(({ id }) => id))}
    />
  );
}

const TableRow = memo(function TableRow({ comparison, row, onRead }: Props & { row: number }) {
  const approval = comparison.approvals[row];
  const isTicked = useSelection(({ chosen }) => chosen.has(approval?.id ?? ''));
  if (!approval) return null;
  const { id } = approval;
  const odd = isOdd(comparison, row);
  return (
    <tr data-approval-id={id} data-odd={odd || undefined} className={clsx(odd && 'bg-warn-soft')}>
      <td>
        <input
          type="checkbox"
          aria-label={`Select ${odd ? 'odd ' : ''}request ${row + 1}`}
          className="block size-4"
          checked={isTicked}
          disabled={!isTicked && approval.allowed_actions.length === 0}
          title={approval.not_allowed.approve}
          onChange={() => (isTicked ? unchoose([id]) : choose([{ ...chosenFrom(approval), isOdd: odd }]))}
        />
      </td>
      {comparison.varying.map(({ pointer, values, oddities }) => (
        <td key={pointer} className="max-w-80 min-w-24 [&>span]:wrap-break-word!">
          <Cell value={values[row]} />
          {oddities.has(row) && (
            <strong className="flex items-start gap-1 pb-0.5 text-xs font-medium text-warn">
              <TriangleAlert className="mt-0.5 size-3!" />
              {oneLine(oddities.get(row) ?? '', CELL_LENGTH)}
            </strong>
          )}
        </td>
      ))}
      <td className="text-right text-xs whitespace-nowrap text-ink-faint">
        <Countdown of={approval} />
      </td>
      <td className="px-1!">
        <IconButton label={`Read request ${row + 1} in full`} onClick={() => onRead(id)}>
          <PanelRightOpen />
        </IconButton>
      </td>
    </tr>
  );
});

function Cell({ value }: { value: Json | undefined }) {
  if (value === undefined) return <span className="text-ink-faint">not sent</span>;
  if (!isContainer(value) && !isBlockText(value)) return <Scalar value={value} />;
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return (
    <span className="font-mono">
      {oneLine(text, CELL_LENGTH)}
      {text.length > CELL_LENGTH && (
        <span className="font-sans text-xs text-ink-faint">
          {' '}
          {counted(text.length - CELL_LENGTH, 'more character')}
        </span>
      )}
    </span>
  );
}
