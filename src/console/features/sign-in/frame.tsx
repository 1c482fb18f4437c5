import { useEffect, type ReactNode } from 'react';
import type { Submit } from '#console/data/use-submit.ts';
import { Button } from '#console/ui/button.tsx';
import { Notice } from '#console/ui/notice.tsx';

/** Around the screens that come before the shell. */
export function Frame({ title, children }: { title: string; children: ReactNode }) {
  useEffect(() => void (document.title = 'Countersign'), []);
  return (
    <main className="flex flex-1 flex-col items-center overflow-y-auto px-4 pt-[12dvh] pb-8">
      <img src={`${import.meta.env.BASE_URL}icon.svg`} alt="" className="size-10" />
      <h1 className="mt-4 mb-6 max-w-sm text-center text-xl font-semibold wrap-anywhere">{title}</h1>
      <div className="flex w-full max-w-sm flex-col gap-4 rounded-xl border bg-surface p-6">{children}</div>
    </main>
  );
}

interface FormProps {
  verb: string;
  submit: Submit;
  secondary?: boolean;
  children?: ReactNode;
}

export function Form({ verb, submit, secondary, children }: FormProps) {
  return (
    <form onSubmit={submit.onSubmit} className="flex flex-col gap-4">
      {children}
      {submit.failure && <Notice tone="danger">{submit.failure}</Notice>}
      <Button type="submit" variant={secondary ? 'secondary' : 'primary'} aria-disabled={submit.isPending}>
        {verb}
      </Button>
    </form>
  );
}
