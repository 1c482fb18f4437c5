import { clsx } from 'clsx';
import { Timer } from 'lucide-react';
import type { Approval } from '#core/approval.ts';
import { MINUTE, shortDuration } from '#core/time.ts';
import { useClock } from '#console/data/clock.ts';
import { timeTooltip } from '#console/ui/time.tsx';

const NEAR_EXPIRY_MS = 15 * MINUTE;

export function isNearExpiry({ expires_at }: Pick<Approval, 'expires_at'>, now: number): boolean {
  return Date.parse(expires_at) - now < NEAR_EXPIRY_MS;
}

export function Countdown({ of, long }: { of: Pick<Approval, 'expires_at'>; long?: boolean }) {
  const left = useClock((now) => shortDuration(Date.parse(of.expires_at) - now));
  const near = useClock((now) => isNearExpiry(of, now));
  return (
    <time
      {...timeTooltip(of.expires_at)}
      className={clsx('shrink-0 whitespace-nowrap', near && 'font-medium text-danger')}
    >
      {near && <Timer className="mr-1 inline size-3.5! align-[-0.17em]" />}
      {left}
      <span className={long ? undefined : 'sr-only'}> left</span>
    </time>
  );
}
