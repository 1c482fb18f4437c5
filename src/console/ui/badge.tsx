import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

export const TONES = {
  neutral: 'bg-hover text-ink-soft',
  accent: 'bg-accent-soft text-accent',
  ok: 'bg-ok-soft text-ok',
  warn: 'bg-warn-soft text-warn',
  danger: 'bg-danger-soft text-danger',
};

export type Tone = keyof typeof TONES;

export function Badge({ tone = 'neutral', className, ...props }: ComponentProps<'span'> & { tone?: Tone }) {
  return (
    <span
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded px-1.5 font-sans text-xs font-medium whitespace-nowrap [&>svg]:size-3',
        TONES[tone],
        className,
      )}
      {...props}
    />
  );
}
export interface Look {
  label: string;
  tone: Tone;
  icon: LucideIcon;
}

export function IconBadge({ label, tone, icon: Icon }: Look) {
  return (
    <Badge tone={tone}>
      <Icon />
      {label}
    </Badge>
  );
}
