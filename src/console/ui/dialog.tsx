import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { IconButton } from './button.tsx';

/** Open while mounted. Focus starts on the element marked `data-autofocus` and returns on close. */
export function Modal({
  className,
  onDismiss,
  ...props
}: ComponentProps<'dialog'> & { onDismiss: () => void }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      closedby="any"
      onCancel={(event) => {
        // A file input's `cancel` bubbles up to here too.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onDismiss();
      }}
      className={clsx(
        'mx-auto mt-[10dvh] max-h-[82dvh] w-[calc(100vw-1.5rem)] flex-col rounded-xl border bg-raised text-ink shadow-float backdrop:bg-[rgb(0_0_0/0.4)] open:flex',
        className,
      )}
      {...props}
    />
  );
}

interface DialogProps {
  title: string;
  onDismiss: () => void;
  wide?: boolean;
  /** `closerequest` keeps a stray click outside from closing it. */
  closedby?: 'any' | 'closerequest';
  actions?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, onDismiss, wide, closedby = 'any', actions, children }: DialogProps) {
  const titleId = useId();
  return (
    <Modal
      aria-labelledby={titleId}
      closedby={closedby}
      onDismiss={onDismiss}
      className={wide ? 'max-w-3xl' : 'max-w-md'}
    >
      <div className="flex items-center justify-between gap-3 pt-4 pr-3 pl-5">
        <h2 id={titleId} className="min-w-0 text-lg font-semibold wrap-anywhere">
          {title}
        </h2>
        <IconButton label="Close" onClick={onDismiss}>
          <X />
        </IconButton>
      </div>
      <div className="flex min-h-0 flex-col gap-3 overflow-y-auto px-5 pt-3 pb-5">{children}</div>
      {actions && <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">{actions}</div>}
    </Modal>
  );
}
