import { clsx } from 'clsx';
import type { ComponentProps } from 'react';

/** What the thing being typed would do. It is `stale` while it still shows an earlier text's effect. */
export function EffectPanel({ stale, className, ...props }: ComponentProps<'section'> & { stale: boolean }) {
  return (
    <section
      aria-label="Effect"
      aria-busy={stale}
      className={clsx(
        'flex min-w-0 flex-col gap-4 rounded-lg border bg-sunken p-4 aria-busy:border-dashed',
        className,
      )}
      {...props}
    />
  );
}
