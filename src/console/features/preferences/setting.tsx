import { useId, type ReactNode } from 'react';

export function SettingList({ children }: { children: ReactNode }) {
  return <div className="divide-y rounded-lg border">{children}</div>;
}

interface Props {
  label: string;
  hint: string;
  children: (control: { id: string; 'aria-describedby': string }) => ReactNode;
}

export function Setting({ label, hint, children }: Props) {
  const id = useId();
  return (
    <div className="flex items-center justify-between gap-6 px-4 py-3 *:last:shrink-0">
      <div>
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        <p id={`${id}-hint`} className="text-ink-faint">
          {hint}
        </p>
      </div>
      {children({ id, 'aria-describedby': `${id}-hint` })}
    </div>
  );
}
