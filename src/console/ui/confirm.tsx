import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { KeyHint } from './kbd.tsx';

interface Props {
  title: string;
  confirmLabel: string;
  danger?: boolean;
  onConfirm: () => void;
  onDismiss: () => void;
  children: ReactNode;
}

export function Confirm({ title, confirmLabel, danger, onConfirm, onDismiss, children }: Props) {
  const confirm = () => {
    onDismiss();
    onConfirm();
  };
  const actions = (
    <>
      <Button onClick={onDismiss}>Back</Button>
      <Button data-autofocus variant={danger ? 'danger' : 'primary'} onClick={confirm}>
        {confirmLabel}
        <KeyHint keys="↵" />
      </Button>
    </>
  );
  return (
    <Dialog title={title} onDismiss={onDismiss} actions={actions}>
      {children}
    </Dialog>
  );
}
