import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, LoaderCircle, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { SECOND } from '#core/time.ts';
import { resetOnRestart } from '#console/data/restart.ts';
import { IconButton } from './button.tsx';

const MAX_SHOWN = 3;

const LOOKS = {
  busy: <LoaderCircle className="text-ink-faint motion-safe:animate-spin" />,
  done: <CircleCheck className="text-ok" />,
  info: <Info className="text-accent" />,
  failed: <CircleAlert className="text-danger" />,
};

interface Toast {
  /** A toast replaces an earlier one with the same key. */
  key?: string;
  kind: keyof typeof LOOKS;
  text: string;
  actions?: ReactNode;
  seconds?: number;
}

const useToasts = resetOnRestart(create(() => ({ toasts: [] as Toast[] })));

function dismiss(gone: (toast: Toast) => boolean): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => !gone(toast)) }));
}

export function dismissToast(key: string): void {
  dismiss((toast) => toast.key === key);
}

/** A failure stays until it is dismissed. */
export function showToast({ kind, text, key = text, actions, seconds = 6 }: Toast): void {
  const toast = { key, kind, text, actions };
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts.filter((old) => old.key !== key), toast] }));
  if (kind === 'done' || kind === 'info') setTimeout(() => dismiss((old) => old === toast), seconds * SECOND);
}

export function Toasts() {
  const { toasts } = useToasts();
  return (
    <div
      role="status"
      aria-atomic={false}
      className="pointer-events-none fixed left-3 z-20 flex w-[calc(100vw-1.5rem)] flex-col gap-2 max-md:top-2 md:bottom-18 md:w-78 lg:left-55 xl:w-94"
    >
      {toasts.slice(-MAX_SHOWN).map((toast) => (
        <div
          key={toast.key}
          data-toast={toast.kind}
          className={clsx(
            'pointer-events-auto flex min-h-11 items-center gap-2 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-float',
            toast.kind === 'failed' && 'border-danger',
          )}
        >
          {LOOKS[toast.kind]}
          <p className="line-clamp-4 min-w-0 flex-1 wrap-anywhere">{toast.text}</p>
          {toast.actions}
          <IconButton label="Dismiss" onClick={() => dismiss((old) => old === toast)}>
            <X />
          </IconButton>
        </div>
      ))}
    </div>
  );
}
