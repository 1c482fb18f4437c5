import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONES, type Tone } from '#console/ui/badge.tsx';
import { ExactTime } from '#console/ui/exact-time.tsx';

export interface MomentProps {
  icon: LucideIcon;
  tone?: Tone;
  at: string;
  children: ReactNode;
  detail?: ReactNode;
}

/** One line of a timeline. */
export function Moment({ icon: Icon, tone = 'neutral', at, children, detail }: MomentProps) {
  return (
    <div className="flex gap-2.5">
      <span className={clsx('grid size-5 shrink-0 place-items-center rounded-full', TONES[tone])}>
        <Icon className="size-3" />
      </span>
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <div className="flex items-baseline justify-between gap-x-3 max-md:flex-col">
          <p className="min-w-0 wrap-anywhere">{children}</p>
          <ExactTime at={at} className="shrink-0 text-xs text-ink-faint" />
        </div>
        {detail}
      </div>
    </div>
  );
}
