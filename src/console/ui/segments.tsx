import { clsx } from 'clsx';
import { formatNumber } from '#core/text/counted.ts';

interface Props<Value extends string> {
  label: string;
  value: string;
  options: readonly { value: Value; label: string; count?: number }[];
  onChange: (value: Value) => void;
}

/** A choice of one among a few views. */
export function Segments<Value extends string>({ label, value, options, onChange }: Props<Value>) {
  return (
    <div role="group" aria-label={label} className="flex flex-wrap gap-1">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          className={clsx(
            'flex h-8 items-center gap-1.5 rounded-md px-2.5 font-medium max-md:h-10',
            option.value === value ? 'bg-hover text-ink' : 'text-ink-soft hover:bg-sunken',
          )}
          onClick={() => onChange(option.value)}
        >
          {option.label}{' '}
          <span className="text-xs font-normal text-ink-faint empty:hidden">
            {option.count !== undefined && formatNumber(option.count)}
          </span>
        </button>
      ))}
    </div>
  );
}
