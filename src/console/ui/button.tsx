import { clsx } from 'clsx';
import type { ComponentProps } from 'react';

const VARIANTS = {
  primary: 'bg-accent-fill text-on-fill hover:brightness-110',
  danger: 'bg-danger-fill text-on-fill hover:brightness-110',
  secondary: 'border border-line-strong bg-raised text-ink hover:bg-hover',
  ghost: 'text-ink-soft hover:bg-hover hover:text-ink',
};

const SIZES = {
  sm: 'h-7 min-w-7 gap-1.5 px-1.5 text-xs',
  md: 'h-8 min-w-8 gap-1.5 px-2.5 max-md:h-10',
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** For a link that should look like a button. */
export function buttonClass({ variant = 'secondary', size = 'md' }: Look = {}): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center rounded-md font-medium whitespace-nowrap select-none',
    'disabled:opacity-50 aria-disabled:cursor-not-allowed aria-disabled:opacity-50',
    VARIANTS[variant],
    SIZES[size],
  );
}

export function Button({ variant, size, className, onClick, ...props }: Look & ComponentProps<'button'>) {
  // The second half of a double click would land on whatever the first has brought up, such as the next card.
  const commits = variant === 'primary' || variant === 'danger';
  return (
    <button
      type="button"
      className={clsx(buttonClass({ variant, size }), className)}
      onClick={(event) => (commits && event.detail > 1 ? undefined : onClick?.(event))}
      {...props}
    />
  );
}

export function IconButton({ label, ...props }: Look & ComponentProps<'button'> & { label: string }) {
  return <Button variant="ghost" size="sm" aria-label={label} title={label} {...props} />;
}
