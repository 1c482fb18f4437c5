import { clsx } from 'clsx';
import { useId, useState, type ComponentProps, type ReactNode } from 'react';

const SIDES = {
  'below-start': '[position-area:bottom_span-right]',
  'below-end': '[position-area:bottom_span-left]',
  'above-start': '[position-area:top_span-right]',
  'above-end': '[position-area:top_span-left]',
};

interface Props {
  label: string;
  side?: keyof typeof SIDES;
  className?: string;
  onOpen?: () => void;
  /** Spread the argument on the button that opens it. */
  trigger: (props: { popoverTarget: string }) => ReactNode;
  children: ReactNode;
}

/** The browser's own popover. It closes on Esc, on a click outside, and on a link or `MenuItem` inside. */
export function Popover({ label, side = 'below-start', className, onOpen, trigger, children }: Props) {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      {trigger({ popoverTarget: id })}
      {/* oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/no-noninteractive-element-interactions -- clicks of the controls inside */}
      <div
        id={id}
        popover="auto"
        role="group"
        aria-label={label}
        className={clsx(
          'inset-auto my-1 max-h-[70dvh] max-w-[calc(100vw-1rem)] overflow-y-auto rounded-lg border bg-raised p-1 text-ink shadow-float [position-try-fallbacks:flip-inline,flip-block]',
          SIDES[side],
          className,
        )}
        onBeforeToggle={({ newState }) => {
          setOpen(newState === 'open');
          if (newState === 'open') onOpen?.();
        }}
        onClick={({ target, currentTarget }) => {
          if ((target as Element).closest('a, [data-menu-item]')) currentTarget.hidePopover();
        }}
      >
        {open && children}
      </div>
    </>
  );
}

export const MENU_ITEM =
  'flex min-h-8 w-full items-center gap-2 rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-hover max-md:min-h-10';

/** With `whyNot` it is disabled, and says why. */
export function MenuItem({
  whyNot,
  hint,
  children,
  ...props
}: ComponentProps<'button'> & { whyNot?: string; hint?: string }) {
  const note = whyNot ?? hint;
  return (
    <button
      type="button"
      data-menu-item
      disabled={whyNot !== undefined}
      className={clsx(MENU_ITEM, 'flex-wrap gap-y-0 disabled:text-ink-faint disabled:hover:bg-transparent')}
      {...props}
    >
      {children}
      {note && <span className="w-full text-xs wrap-anywhere text-ink-faint">{note}</span>}
    </button>
  );
}
