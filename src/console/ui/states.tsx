import { CloudOff, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-1.5 px-6 py-16 text-center">
      <span className="mb-2 grid size-11 place-items-center rounded-xl border bg-sunken text-ink-faint">
        <Icon className="size-5" />
      </span>
      <p className="text-base font-semibold">{title}</p>
      {children && <p className="max-w-sm text-balance wrap-anywhere text-ink-faint">{children}</p>}
      {action && <div className="mt-3">{action}</div>}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: Error; onRetry: () => unknown }) {
  return (
    <div role="alert" className="flex flex-1">
      <EmptyState
        icon={CloudOff}
        title="This did not load"
        action={<Button onClick={onRetry}>Try again</Button>}
      >
        {error.message}
      </EmptyState>
    </div>
  );
}

export function LoadingState({ rows = 5 }: { rows?: number }) {
  return (
    <div
      role="status"
      aria-label="Loading"
      className="flex flex-1 flex-col gap-6 p-5 motion-safe:animate-pulse"
    >
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className="flex flex-col gap-2">
          <div className="h-3 w-2/5 rounded bg-hover" />
          <div className="h-3 w-4/5 rounded bg-sunken" />
        </div>
      ))}
    </div>
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null; refetch: () => unknown };
  children: (data: T) => ReactNode;
}

/** Draws a query's data, or its loading or error state while it has none. */
export function Loaded<T>({ query, children }: LoadedProps<T>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={() => query.refetch()} /> : <LoadingState />;
}
