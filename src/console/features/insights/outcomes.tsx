import type { Outcomes } from '#api/insights/shape.ts';
import { sum } from '#core/sum.ts';
import { formatNumber } from '#core/text/counted.ts';
import { Name } from '#console/ui/name.tsx';
import { Table } from '#console/ui/table.tsx';
import { percent } from './figures.ts';

const OUTCOMES = [
  { key: 'approved', label: 'Approved', color: 'bg-ok' },
  { key: 'edited', label: 'Edited', color: 'bg-accent' },
  { key: 'rejected', label: 'Declined', color: 'bg-danger' },
  { key: 'responded', label: 'Responded', color: 'bg-ink-faint' },
  { key: 'expired', label: 'Expired', color: 'bg-warn' },
  { key: 'cancelled', label: 'Cancelled', color: 'bg-line-strong' },
] as const;

export function OutcomeTable({ subject, rows }: { subject: 'Tool' | 'Agent'; rows: Outcomes[] }) {
  return (
    <Table label={`Outcomes by ${subject.toLowerCase()}`}>
      <thead>
        <tr>
          <th scope="col">{subject}</th>
          <th scope="col" className="text-right">
            Requests
          </th>
          {OUTCOMES.map(({ key, label, color }) => (
            <th key={key} scope="col" className="text-right">
              <span className={`mr-1.5 inline-block size-2 rounded-xs ${color}`} />
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => {
          const total = sum(OUTCOMES.map(({ key }) => row[key]));
          return (
            <tr key={row.name}>
              <th scope="row" aria-label={row.name} className="w-2/5 min-w-44">
                <div className="flex gap-x-3 gap-y-1 max-xl:flex-col xl:items-center">
                  <Name className="font-normal xl:w-40 xl:shrink-0">{row.name}</Name>
                  <span className="flex h-2 gap-px overflow-hidden rounded-xs xl:flex-1">
                    {OUTCOMES.filter(({ key }) => row[key] > 0).map(({ key, color }) => (
                      <span key={key} className={color} style={{ flexGrow: row[key] }} />
                    ))}
                  </span>
                </div>
              </th>
              <td className="text-right">{formatNumber(total)}</td>
              {OUTCOMES.map(({ key }) => (
                <td
                  key={key}
                  title={`${row[key]} of ${total}`}
                  className={row[key] ? 'text-right' : 'text-right text-ink-faint'}
                >
                  {percent(row[key], total)}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}
