import { useId, type ReactNode } from 'react';
import type { Submit } from '#console/data/use-submit.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { Notice } from './notice.tsx';

interface Props {
  title: string;
  /** The label of the button that sends it. */
  verb: string;
  submit: Submit;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, verb, submit, onClose, children }: Props) {
  const form = useId();
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={form} variant="primary" aria-disabled={submit.isPending}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onDismiss={onClose} actions={actions}>
      <form id={form} onSubmit={submit.onSubmit} className="flex flex-col gap-4">
        {children}
      </form>
      {submit.failure && <Notice tone="danger">{submit.failure}</Notice>}
    </Dialog>
  );
}
