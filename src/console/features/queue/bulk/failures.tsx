import { Link, useLocation } from 'react-router';
import { counted, formatNumber } from '#core/text/counted.ts';
import { oneLine } from '#core/text/invisible.ts';
import { approvalPath } from '#console/data/approvals.ts';
import { Notice } from '#console/ui/notice.tsx';
import { useSelection } from './selection.ts';

const MAX_LISTED = 200;

export function Failures() {
  const { chosen, failures } = useSelection();
  const { search } = useLocation();
  const standing = [...failures].filter(([id]) => chosen.has(id));
  if (standing.length === 0) return null;
  return (
    <Notice tone="danger" className="w-full">
      <p className="font-medium">{counted(standing.length, 'request')} could not be decided</p>
      <ul className="max-h-28 overflow-y-auto">
        {standing.slice(0, MAX_LISTED).map(([id, reason]) => (
          <li key={id} className="py-0.5">
            <Link to={approvalPath(id) + search} className="underline">
              {oneLine(chosen.get(id)?.display_name ?? id, 60)}
            </Link>
            : {reason}
          </li>
        ))}
        {standing.length > MAX_LISTED && <li>and {formatNumber(standing.length - MAX_LISTED)} more</li>}
      </ul>
    </Notice>
  );
}
