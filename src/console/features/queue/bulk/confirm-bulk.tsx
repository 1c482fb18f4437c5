import { LIMITS } from '#core/limits.ts';
import { RISKS } from '#core/risk.ts';
import { counted, formatNumber } from '#core/text/counted.ts';
import { RiskBadge } from '#console/ui/approval-badges.tsx';
import { Confirm } from '#console/ui/confirm.tsx';
import { Notice } from '#console/ui/notice.tsx';
import type { Chosen } from './selection.ts';

interface Props {
  chosen: Chosen[];
  onConfirm: () => void;
  onDismiss: () => void;
}

export function ConfirmBulk({ chosen, ...props }: Props) {
  const byRisk = Object.groupBy(chosen, ({ risk }) => risk);
  const odd = chosen.filter(({ isOdd }) => isOdd).length;
  return (
    <Confirm
      title={`Approve ${counted(chosen.length, 'request')}?`}
      confirmLabel="Confirm approval"
      danger={byRisk.critical !== undefined}
      {...props}
    >
      <ul className="flex flex-wrap gap-x-4 gap-y-1">
        {RISKS.toReversed()
          .filter((risk) => byRisk[risk])
          .map((risk) => (
            <li key={risk} className="flex items-center gap-1.5 font-medium">
              {formatNumber(byRisk[risk]?.length ?? 0)} <RiskBadge risk={risk} />
            </li>
          ))}
      </ul>
      {odd > 0 && (
        <Notice tone="warn">This includes {counted(odd, 'request')} that the table marks as odd.</Notice>
      )}
      <p className="text-ink-soft">
        Each runs with the arguments that it had when you selected it. Nothing that arrived since is included.
        {chosen.length > LIMITS.bulkIds && ' With this many, the first may take effect before you can undo.'}
      </p>
    </Confirm>
  );
}
