import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import type { Page } from '#core/fields.ts';
import { formatNumber } from '#core/text/counted.ts';
import { useCommand } from '#console/data/commands.ts';
import { Button } from './button.tsx';
import { Notice } from './notice.tsx';

/** Lets the keys for next and previous move the focus among the page's elements marked `data-row`. */
export function useRowKeys(): void {
  function move(step: number) {
    const rows = [...document.querySelectorAll<HTMLElement>('main [data-row]')];
    const at = rows.findLastIndex((row) => (row.closest('li, tr') ?? row).contains(document.activeElement));
    rows[Math.max(0, at + step)]?.focus();
  }
  useCommand('next', () => move(1));
  useCommand('previous', () => move(-1));
}

export function Rows({ label, children }: { label: string; children: ReactNode }) {
  useRowKeys();
  return (
    <ul aria-label={label} className="divide-y overflow-hidden rounded-lg border">
      {children}
    </ul>
  );
}

export function Row({ className, ...props }: ComponentProps<'li'>) {
  return (
    <li
      className={clsx(
        'relative flex items-center gap-x-3 gap-y-1 px-3 py-2.5 -outline-offset-2 focus-within:bg-sunken has-[a[data-row]]:hover:bg-sunken',
        className,
      )}
      {...props}
    />
  );
}

/** For a row's main link, which then covers the row. Other controls in it need `relative`. */
export const ROW_LINK =
  'font-medium outline-none after:absolute after:inset-0 after:rounded-lg after:-outline-offset-2 focus-visible:after:outline-2 focus-visible:after:outline-accent';

export const TEXT_LINK = 'underline decoration-line-strong underline-offset-2 hover:decoration-current';

/** The foot of a list that is read page by page. */
export function MoreRows({ query }: { query: UseInfiniteQueryResult<Page<unknown>> }) {
  const { data, error, hasNextPage, isFetchingNextPage, fetchNextPage } = query;
  return (
    <>
      {error && <Notice tone="danger">This list may be out of date. {error.message}</Notice>}
      {data && hasNextPage && (
        <div className="flex items-center justify-center gap-3 text-ink-faint">
          {formatNumber(data.items.length)} of {formatNumber(data.total)}
          <Button aria-disabled={isFetchingNextPage} onClick={() => isFetchingNextPage || fetchNextPage()}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}
