import type { ReactNode } from 'react';
import { messageOf } from '#core/text/message-of.ts';
import { refresh } from '#console/data/refresh.ts';
import { Confirm } from './confirm.tsx';
import { showToast } from './toasts.tsx';

interface Props {
  title: string;
  confirmLabel: string;
  change: () => Promise<unknown>;
  /** Shown once the backend has made the change. */
  done: string;
  onDismiss: () => void;
  children: ReactNode;
}

/** Asks before a request that cannot be undone, and says how it went. */
export function ConfirmChange({ change, done, ...dialog }: Props) {
  const confirm = () =>
    change().then(
      () => {
        showToast({ kind: 'done', text: done });
        refresh();
      },
      (error: unknown) => showToast({ kind: 'failed', text: `That did not work. ${messageOf(error)}` }),
    );
  return <Confirm danger {...dialog} onConfirm={confirm} />;
}
