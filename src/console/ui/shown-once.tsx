import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { CopyButton } from './copy-button.tsx';
import { Dialog } from './dialog.tsx';
import { Notice } from './notice.tsx';

interface Props {
  title: string;
  /** What the secret is called. */
  noun: string;
  secret: string;
  onClose: () => void;
  children: ReactNode;
}

export function ShownOnce({ title, noun, secret, onClose, children }: Props) {
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title={title} onDismiss={onClose} actions={done} closedby="closerequest">
      <p className="wrap-anywhere text-ink-soft">{children}</p>
      <div className="flex items-center gap-2 rounded-md border bg-sunken py-2 pr-2 pl-3">
        <code data-secret className="min-w-0 flex-1 font-mono text-xs break-all select-all">
          {secret}
        </code>
        <CopyButton data-autofocus label={`Copy the ${noun}`} text={() => secret} />
      </div>
      <Notice tone="warn">Copy the {noun} now. It is not shown again.</Notice>
    </Dialog>
  );
}
