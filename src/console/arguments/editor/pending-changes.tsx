import { useEffect, useRef } from 'react';
import type { Presentation } from '#core/schema/presentation.ts';
import { counted } from '#core/text/counted.ts';
import { ChangeList } from '../arguments-diff.tsx';
import type { Change } from '../changes.ts';

/** Sits outside the form's scrolling body, so that no edit can be sent with its diff out of sight. */
export function PendingChanges({ root, changes }: { root: Presentation; changes: Change[] }) {
  const section = useRef<HTMLElement>(null);
  // Keeps both the control that is being typed in and its change in view.
  useEffect(() => {
    const typing = document.activeElement?.closest<HTMLElement>('[data-field-path]');
    if (!typing || changes.length === 0) return;
    document.activeElement?.scrollIntoView({ block: 'nearest' });
    const row = section.current?.querySelector(
      `[data-change-path="${CSS.escape(typing.dataset.fieldPath ?? '')}"]`,
    );
    (row?.querySelector('ins, del') ?? row)?.scrollIntoView({ block: 'nearest' });
  }, [changes]);

  if (changes.length === 0) return null;
  return (
    <section
      ref={section}
      aria-label="Your changes"
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
      tabIndex={0}
      className="relative max-h-[26dvh] shrink-0 scroll-py-8 overflow-y-auto border-t bg-canvas px-4 pb-2 -outline-offset-2 md:px-6"
    >
      <p className="sticky top-0 z-1 bg-canvas pt-2 pb-0.5 text-xs font-medium text-ink-faint">
        {counted(changes.length, 'change')}
      </p>
      <ChangeList root={root} changes={changes} />
    </section>
  );
}
