import { clsx } from 'clsx';
import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { buttonClass } from '#console/ui/button.tsx';
import { useMediaQuery } from '#console/ui/use-media-query.ts';

/** The toolbar and the list on the left, the detail on the right, and the bulk bar under both. */
export const QUEUE_GRID =
  'grid min-h-0 flex-1 grid-cols-1 grid-rows-[auto_minmax(0,1fr)_auto] md:grid-cols-[21rem_minmax(0,1fr)] xl:grid-cols-[25rem_minmax(0,1fr)]';

/** On a phone the detail covers the list, which keeps its place underneath. */
export const COVERABLE = 'col-start-1 min-w-0 max-md:[:has(>[data-open=true])>&]:invisible';

export function useHasTwoPanes(): boolean {
  return useMediaQuery('(min-width: 48rem)');
}

export function ListPane({ children }: { children: ReactNode }) {
  return <div className={clsx(COVERABLE, 'relative row-start-2 flex flex-col')}>{children}</div>;
}

interface DetailProps {
  isOpen: boolean;
  back: { to: string; label: string };
  position?: string;
  children: ReactNode;
}

export function DetailPane({ isOpen, back, position, children }: DetailProps) {
  return (
    <div
      data-open={isOpen}
      className="col-start-1 row-span-2 row-start-1 flex min-h-0 min-w-0 flex-col bg-surface max-md:data-[open=false]:hidden md:col-start-2 md:border-l"
    >
      <div className="flex shrink-0 items-center justify-between border-b pr-4 md:hidden">
        <h1 className="flex">
          <Link to={back.to} className={buttonClass({ variant: 'ghost' })}>
            <ChevronLeft />
            {back.label}
          </Link>
        </h1>
        <span className="text-ink-faint">{position}</span>
      </div>
      {children}
    </div>
  );
}
