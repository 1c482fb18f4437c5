import { ChevronsUpDown } from 'lucide-react';
import type { ComponentProps } from 'react';

export function ShowMore({ children, ...props }: ComponentProps<'button'>) {
  return (
    <button
      type="button"
      className="inline-flex min-h-6 items-center gap-1 rounded text-left font-sans text-xs font-medium text-accent hover:underline"
      {...props}
    >
      <ChevronsUpDown className="size-3.5!" />
      {children}
    </button>
  );
}
