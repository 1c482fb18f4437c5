import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { TONES, type Tone } from './badge.tsx';

const ICONS = { neutral: Info, accent: Info, ok: CircleCheck, warn: TriangleAlert, danger: CircleAlert };

export function Notice({
  tone = 'neutral',
  icon: Icon = ICONS[tone],
  className,
  children,
  ...props
}: ComponentProps<'div'> & { tone?: Tone; icon?: LucideIcon }) {
  return (
    <div
      role={tone === 'danger' ? 'alert' : undefined}
      className={clsx('flex gap-2 rounded-md px-3 py-2', TONES[tone], className)}
      {...props}
    >
      <Icon className="mt-px" />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
    </div>
  );
}
