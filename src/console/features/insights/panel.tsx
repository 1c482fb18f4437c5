import type { ReactNode } from 'react';
import { formatNumber } from '#core/text/counted.ts';

export function Panel({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section
      aria-label={title}
      className="relative flex min-h-61 min-w-0 flex-col gap-3 rounded-lg border p-4"
    >
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <h2 className="font-semibold">{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function Legend({ series }: { series: { label: string; color: string }[] }) {
  return (
    <p aria-hidden className="flex flex-wrap gap-x-3 text-xs text-ink-faint">
      {series.map(({ label, color }) => (
        <span key={label} className="flex items-center gap-1.5">
          <span className="size-2 rounded-xs" style={{ background: color }} />
          {label}
        </span>
      ))}
    </p>
  );
}

/** Counts in bands, as bars with their figures. */
export function Histogram({ bands }: { bands: { label: string; count: number }[] }) {
  const most = Math.max(1, ...bands.map(({ count }) => count));
  return (
    <dl className="flex flex-1 flex-col justify-between gap-1.5 text-xs">
      {bands.map(({ label, count }) => (
        <div key={label} className="flex items-center gap-3">
          <dt className="w-20 shrink-0 text-ink-faint">{label}</dt>
          <dd className="flex flex-1 items-center gap-2">
            <span
              className="h-3.5 min-w-px rounded-xs bg-accent-fill"
              style={{ width: `${(80 * count) / most}%` }}
            />
            {formatNumber(count)}
          </dd>
        </div>
      ))}
    </dl>
  );
}
