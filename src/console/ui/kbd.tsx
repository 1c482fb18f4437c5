export const MOD_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

/** A key hint inside a control. It is drawn by CSS, so it stays out of the control's name and text. */
export function KeyHint({ keys }: { keys: string }) {
  return (
    <span
      aria-hidden
      data-keys={keys}
      className="rounded border border-current/25 px-1 text-[11px] leading-4 font-normal before:content-[attr(data-keys)] max-md:hidden"
    />
  );
}

export function Kbd({ children }: { children: string }) {
  return (
    <kbd className="rounded border bg-sunken px-1.5 py-0.5 font-sans text-xs text-ink-soft">{children}</kbd>
  );
}
