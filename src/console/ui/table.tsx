import type { ReactNode } from 'react';

/** Styles plain `thead`, `th` and `td` children, and scrolls sideways on a narrow screen. */
export function Table({ label, children }: { label: string; children: ReactNode }) {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto rounded-lg border">
      <table className="w-full text-left [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-2 [&_tbody_tr]:border-t [&_th]:font-medium [&_thead]:bg-sunken [&_thead]:text-xs [&_thead]:whitespace-nowrap [&_thead]:text-ink-faint">
        {children}
      </table>
    </div>
  );
}
